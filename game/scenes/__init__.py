"""One scene for each place: input, then rules, then views."""
