"""Reports, restrictions, and what the console reads."""
