"""Text to values and back: targets, amounts, traits and durations."""
