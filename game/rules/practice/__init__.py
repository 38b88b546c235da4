"""Practice and homework: their links, their files, and what is remembered."""
