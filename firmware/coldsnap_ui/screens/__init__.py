"""Screens that are loaded only while they are shown."""
