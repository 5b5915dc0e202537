"""Running device code under desktop MicroPython, the stand-in for a board."""
