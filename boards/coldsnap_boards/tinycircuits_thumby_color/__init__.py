"""The Thumby Color."""
