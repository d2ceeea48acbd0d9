"""Players, their sign-ins, tokens, friends and notices, and keys with their audit log."""
