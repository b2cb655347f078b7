"""The GM's screen, one widget a file."""
