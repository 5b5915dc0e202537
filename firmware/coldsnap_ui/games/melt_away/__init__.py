"""Melt Away on the screen."""
