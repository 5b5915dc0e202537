"""The Pico with Pico-LCD-1.3."""
