"""The serial protocol that a handheld and a computer share. It is described in docs/protocol.md."""
