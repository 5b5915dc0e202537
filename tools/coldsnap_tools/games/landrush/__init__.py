"""Landrush on the desktop: training, and the look-ahead baseline."""
