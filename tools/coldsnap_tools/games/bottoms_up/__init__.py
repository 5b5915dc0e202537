"""Desktop tools for Bottoms Up: training, the look-ahead baseline and sampling of secrets."""
