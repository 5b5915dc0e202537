"""Each game's training and its look-ahead baseline."""
