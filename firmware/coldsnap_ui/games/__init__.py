"""A package of screens and art for each game."""
