"""The theme, text, layout and widgets."""
