"""Each supported handheld: its facts and its wiring."""
