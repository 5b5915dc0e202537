"""Landrush on the screen."""
