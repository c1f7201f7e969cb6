"""Serving the site: the HTTP server, static files and what makes it installable."""
