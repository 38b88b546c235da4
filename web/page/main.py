"""The app's entry point in the browser, where pygbag expects it. `boot.js` calls `start`."""

from web.page.host import start

__all__ = ["start"]
