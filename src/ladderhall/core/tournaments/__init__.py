"""Registration and brackets."""
