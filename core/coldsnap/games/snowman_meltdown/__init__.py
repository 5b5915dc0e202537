"""Snowman Meltdown: snowmen slide round a small comet and melt each other."""
