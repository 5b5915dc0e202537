"""Snowstack, by R. A. Mildren: roll two dice and stack snowman parts on a sheet of six columns."""
