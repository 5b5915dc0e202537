"""Snowman Meltdown on the screen."""
