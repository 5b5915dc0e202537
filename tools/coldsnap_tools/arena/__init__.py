"""Where computer players meet: self-play, outside opponents and measured strength."""
