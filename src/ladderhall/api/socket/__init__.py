"""The WebSocket: its session, its messages and its pushes."""
