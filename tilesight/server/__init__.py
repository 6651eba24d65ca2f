"""The web server around the page: who gets in, our own routes, and how it is launched."""
