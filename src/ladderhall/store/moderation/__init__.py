"""Reports, recordings, restrictions and the console's statistics."""
