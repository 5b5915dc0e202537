"""The PyGamer."""
