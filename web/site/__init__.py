"""Fetching the runtime, and building and serving the site."""
