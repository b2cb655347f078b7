"""The players' view: one read-only type, shown in a terminal, as a page or as JSON."""
