"""Work on past or simulated results: files, imports, back-tests and simulations."""
