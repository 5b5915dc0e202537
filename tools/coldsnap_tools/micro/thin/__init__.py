"""Runs under MicroPython: the thinnest stand-ins that let the firmware run, and a pair of hands."""
