"""The slow steps of signing in, which run outside any transaction."""
