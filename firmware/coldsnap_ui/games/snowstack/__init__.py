"""Snowstack on the screen."""
