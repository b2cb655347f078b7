"""Lists and forms over the main screen. Each ends in command lines, and none is imported until it is opened."""
