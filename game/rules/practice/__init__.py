"""Practice and homework: their links, their files, and the teacher's form."""
