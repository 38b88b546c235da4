"""The shortcuts that make growing quick. They choose exactly as `splits` does."""
