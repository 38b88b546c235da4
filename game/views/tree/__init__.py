"""A decision tree on screen, of any size, to pan, zoom, fold and follow."""
