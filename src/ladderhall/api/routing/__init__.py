"""Finds a request's route and calls it, from what FastAPI has read out of the routes' declarations."""
