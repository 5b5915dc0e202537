"""Landrush, by Ken Leyhe."""
