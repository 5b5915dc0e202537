"""The window: a picture of the handheld that a person plays with keyboard, mouse or gamepad."""
