"""Bottoms Up: stack pyramids for a secret colour."""
