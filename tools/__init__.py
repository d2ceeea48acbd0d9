"""Programs for working on Ladderhall. They are not part of the installed package."""
