"""From the words of a stat block to traits. Every format comes through here, so all share one grammar."""
