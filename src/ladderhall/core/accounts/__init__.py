"""What may serve as a name, a password or a key."""
