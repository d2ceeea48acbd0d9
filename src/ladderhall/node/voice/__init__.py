"""Voice chat's signalling."""
