"""The page, the site's builder and the command line."""
