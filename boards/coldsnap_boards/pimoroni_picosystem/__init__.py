"""The PicoSystem."""
