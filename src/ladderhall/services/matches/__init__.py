"""Opening and playing matches."""
