"""Rating models, points and seasons."""
