"""The desktop simulator, which runs the unchanged firmware."""
