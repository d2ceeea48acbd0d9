"""Web Push: which addresses may be sent to, and how a message is encrypted and signed."""
