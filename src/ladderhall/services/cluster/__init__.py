"""Nodes, their sockets, their outages, and the updates that they pass each other."""
