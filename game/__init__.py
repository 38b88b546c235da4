"""The game. It runs in a browser, in a desktop window, or headless."""
