"""The web server that runs the app, and its limits on connections."""
