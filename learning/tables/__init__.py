"""A typed table, and readers for the files that people bring."""

EXTENSIONS = (".csv", ".tsv", ".txt", ".data", ".xlsx", ".xlsm", ".arff")  # for a file picker
