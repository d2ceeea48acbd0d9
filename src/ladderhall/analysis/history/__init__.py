"""Match histories in files: reading, importing and exporting them."""
