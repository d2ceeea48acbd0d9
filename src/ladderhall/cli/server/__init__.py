"""Starting a server: its settings, log, metrics and workers."""
