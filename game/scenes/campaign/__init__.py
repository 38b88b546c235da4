"""The campaign's pages. They open inside the Levels."""
