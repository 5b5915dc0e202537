"""The `coldsnap` command and the work behind it."""
