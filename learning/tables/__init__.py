"""A typed table, and readers for the files that people bring."""
