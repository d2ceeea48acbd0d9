"""Replays a history through each rating model, to find the one that predicts it best."""
