"""Scripts that MicroPython runs. They print JSON."""
