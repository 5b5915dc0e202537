"""Snowstack's training and its look-ahead baseline."""
