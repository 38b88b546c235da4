"""Run pygbag, with two of its habits changed. It keeps global state, so this is a script."""

import sys
from importlib import import_module

if __name__ == "__main__":
    # It leaves bytecode out, and reformats sources with black if it can import that.
    import_module("pygbag.filtering").SKIP_EXT.remove("pyc")
    sys.modules["black"] = None  # type: ignore[assignment]
    import_module("pygbag.app").main()
