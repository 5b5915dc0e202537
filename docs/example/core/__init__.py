"""Icicles: a tiny game that shows how to add one."""
