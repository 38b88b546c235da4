"""Small modules that take the place of ones which load at the start and are then never used.

With what they import (logging, subprocess, zipfile, difflib) the real ones would add about 0.4 MB
to the download that the first frame waits for.
"""

from web.site.modules import PACKAGES, STANDARD

# Pyodide starts by running a few one-line programs, and gives back the value of the last statement.
_RUN_CODE = b"""
from _ast import Expr, Expression, PyCF_ONLY_AST
from importlib import import_module as pyimport_impl

def eval_code(source, globals=None, **options):
    names = {} if globals is None else globals
    program = compile(source, "<exec>", "exec", PyCF_ONLY_AST)
    last = program.body.pop() if isinstance(program.body[-1], Expr) else None
    exec(compile(program, "<exec>", "exec"), names)
    return last and eval(compile(Expression(last.value), "<exec>", "eval"), names)
"""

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
    # The page hands the game all that it needs, so Python imports nothing from JavaScript.
    f"{STANDARD}/_pyodide/_importhook.py": (
        b"register_js_finder = register_windows_finder = register_module_not_found_hook = "
        b"register_js_module = unregister_js_module = lambda *_: None"
    ),
    f"{STANDARD}/_pyodide/__init__.py": (
        b"from . import _base, _importhook\ndef set_excepthook(): pass"
    ),
    f"{STANDARD}/pyodide/_state.py": b"",
    f"{STANDARD}/_pyodide/_base.py": _RUN_CODE,
    f"{STANDARD}/pyodide/code.py": b"from _pyodide._base import eval_code",
    # Nobody asks for `help()` here.
    f"{STANDARD}/_pyodide/docstring.py": b"def get_cmeth_docstring(function): return ''",
    f"{PACKAGES}/pygame/_debug.py": b"print_debug_info = None",
    f"{PACKAGES}/pygame/_data_classes.py": b"class PowerState: pass",
    f"{PACKAGES}/pygame/sprite.py": b"",
    f"{PACKAGES}/pygame/cursors.py": b"Cursor = None",
    f"{PACKAGES}/pygame/sysfont.py": b"SysFont = get_fonts = match_font = None",
    f"{PACKAGES}/pygame/pkgdata.py": b"",
    f"{PACKAGES}/pygame/ftfont.py": b"",
    f"{PACKAGES}/pygame/typing.py": b"",
}
