"""The PyBadge."""
