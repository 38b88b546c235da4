"""Compile modules for the browser, and note what each imports.

Bytecode belongs to one version of Python, so this file runs as a script under 3.13, with nothing
but the standard library. It reads a list of jobs, and writes one result file for each.
"""

import ast
import json
import marshal
import os
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path

_NEVER_TRUE = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")


def imports(
    node: ast.AST, package: str, late: bool = False, optional: bool = False
) -> Iterator[tuple[str, bool, bool]]:
    """Each name that may be a module, whether only a function imports it, and if it may be absent.

    `from a import b` gives `a`, and `a.b` as optional, since `b` need not be a module.
    """
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.expr():
            return
        case ast.Import(names=names):
            yield from ((alias.name, late, optional) for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            origin = resolve_name("." * level + (module or ""), package)
            yield origin, late, optional
            yield from ((f"{origin}.{alias.name}", late, True) for alias in names)
        case ast.If(test=test, orelse=otherwise) if ast.unparse(test) in _NEVER_TRUE:
            children = list(otherwise)
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            late = True
        case ast.Try(handlers=handlers):
            caught = " ".join(ast.unparse(handler.type) for handler in handlers if handler.type)
            optional = optional or "ImportError" in caught or "ModuleNotFoundError" in caught
    for child in children:
        yield from imports(child, package, late, optional)


def compile_module(source: str, path: str, package: str, optimize: int, result: str) -> None:
    """Write a line of JSON, the imports, and then the `.pyc`: empty if the source has an error."""
    try:
        tree = ast.parse(Path(source).read_bytes(), path)
        code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
        found, pyc = sorted(set(imports(tree, package))), MAGIC_NUMBER + bytes(12)
        pyc += marshal.dumps(code)
    except SyntaxError:
        found, pyc = [], b""
    unfinished = Path(f"{result}.{os.getpid()}")
    unfinished.write_bytes(json.dumps(found).encode() + b"\n" + pyc)
    unfinished.replace(result)


if __name__ == "__main__":
    for job in json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")):
        compile_module(*job)
