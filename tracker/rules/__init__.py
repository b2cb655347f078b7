"""The rules. Each works on a Scene, which is a private copy of the state, and knows nothing of text or disks."""
