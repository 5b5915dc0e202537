"""What goes on a handheld's drive."""
