"""A handheld's saves, seen from a computer: over its serial port, or in a simulated drive's folder."""
