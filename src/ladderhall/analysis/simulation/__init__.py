"""The real matchmaker and ladder, run on simulated players with hidden skills."""
