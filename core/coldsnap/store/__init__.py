"""Saves that survive a power cut. The format and its reasons are in docs/store-format.md."""
