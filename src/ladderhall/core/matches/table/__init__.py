"""A hosted match in play. `engine` explains the model."""
