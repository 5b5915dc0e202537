"""The firmware: the shell, and a view for each game."""
