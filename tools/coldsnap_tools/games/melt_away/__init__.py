"""Melt Away's training and its look-ahead baseline."""
