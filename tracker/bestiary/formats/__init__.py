"""One reader a format. Each finds a file's records and names their fields; what the words mean is left to `reading`."""
