"""What is saved: frozen records, and no rules."""
