"""The bestiary, from the prompt."""
