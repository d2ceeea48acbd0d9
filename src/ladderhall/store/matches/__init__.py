"""Tables, seats and receipts."""
