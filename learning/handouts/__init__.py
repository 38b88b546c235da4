"""Pages for a course. `blocks` says what is on one; `html`, `latex` and `markdown` write it."""
