"""How players come together for a match: queues and rooms."""
