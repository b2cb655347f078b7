"""The saves folder. Nothing else knows TinyDB."""
