"""Small modules that take the place of ones which load at the start and are then never used.

With what they import (logging, subprocess, zipfile, difflib) the real ones would add about 0.4 MB
to the download that the first frame waits for.
"""

from web.site.modules import PACKAGES, STANDARD

STAND_INS = {
    # The page calls the game for each frame, so Python needs no event loop.
    f"{STANDARD}/pyodide/webloop.py": b"def _initialize_event_loop(): pass",
    f"{STANDARD}/asyncio/__init__.py": b"get_event_loop = None",
    # The page unpacks its own archives.
    f"{STANDARD}/pyodide/_package_loader.py": (
        "from pathlib import Path\n"
        f"SITE_PACKAGES = DSO_DIR = Path('/{PACKAGES}')\n"
        "def init_loaded_packages(): pass"
    ).encode(),
    # Nobody asks for `help()` here.
    f"{STANDARD}/_pyodide/docstring.py": b"def get_cmeth_docstring(function): return ''",
    f"{PACKAGES}/pygame/_debug.py": b"print_debug_info = None",
    f"{PACKAGES}/pygame/_data_classes.py": b"class PowerState: pass",
    f"{PACKAGES}/pygame/sprite.py": b"",
    f"{PACKAGES}/pygame/cursors.py": b"Cursor = None",
    f"{PACKAGES}/pygame/sysfont.py": b"SysFont = get_fonts = match_font = None",
    # Starting makes little garbage. The browser's host turns the collector on again.
    f"{STANDARD}/sitecustomize.py": b"import gc; gc.disable()",
}
