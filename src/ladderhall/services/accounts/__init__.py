"""Who is calling, and how they sign in."""
