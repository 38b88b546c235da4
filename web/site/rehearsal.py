"""Import the opening screen's modules once at build time, and keep the methods that this compiles.

Compiling them would take a tenth of each start. Like `bytecode.py`, this runs as a script under
3.13. It takes the paths of `web/page/bundles.py`, of a bundle, and of the file to write.
"""

import marshal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from unittest.mock import MagicMock

if __name__ == "__main__":
    importer, bundle, result = sys.argv[1:]
    sys.path.append(str(Path(importer).parent))
    bundles, modules = import_module(Path(importer).stem), marshal.loads(Path(bundle).read_bytes())
    for name in modules:
        sys.modules.pop(name, None)
    sys.modules.update(dict.fromkeys(("pygame", "pyodide", "pyodide.ffi"), MagicMock()))
    sys.meta_path.insert(0, bundles.BundleImporter(modules))
    for name in modules:
        with suppress(Exception):  # The game will meet the error too, and show it.
            import_module(name)
    Path(result).write_bytes(marshal.dumps(bundles.methods))
