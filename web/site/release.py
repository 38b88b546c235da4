"""Assemble the static site, in memory.

Every file that the game loads has its contents' hash or its version in its path, and only
`index.html` says which belong together. So a browser can never mix two releases.
"""

import json
import os
from pathlib import Path
from typing import TypeAlias

from game.rules.robot_tree import SAVED, robot_tree
from learning.resources import DATA
from learning.trees.exports import export
from web.page.bundles import BASE_BUNDLE, GAME_BUNDLE
from web.site import runtime
from web.site.archives import Archive, pack, pack_app
from web.site.bundling import bundle
from web.site.cache import cached, digest
from web.site.modules import (
    APP,
    PAGE,
    ROOT,
    app_files,
    compile_modules,
    files_under,
    installed,
    library_files,
    reader_data,
    wheel_files,
)
from web.site.scripts import joined_script
from web.site.selection import select
from web.site.stand_ins import STAND_INS

Site: TypeAlias = dict[str, bytes]
"""Each file's contents, by its path."""

_PYODIDE = f"pyodide-{runtime.PYODIDE_VERSION}"
_PYODIDE_FILES = ("pyodide.asm.wasm", "pyodide.asm.js", "pyodide.mjs")
# A tree's Python export quotes these, so they go as source too.
_QUOTED = [
    f"{APP}/learning/tables/{name}.py" for name in ("cells", "categories", "numbers", "dates")
]


def build_site() -> Site:
    wheel = runtime.pygame_wheel()
    pyodide = runtime.pyodide()
    icons = _icons()
    first, later, page = _archives(wheel, pyodide, icons["icon-192.png"])

    # Some hosts do not know that `.mjs` is JavaScript.
    site = {
        f"{_PYODIDE}/{name.replace('.mjs', '.js')}": (pyodide / name).read_bytes()
        for name in _PYODIDE_FILES
    }
    script, worker = joined_script(), (PAGE / "worker.js").read_bytes()
    boot = f"boot-{digest(script)}.js"
    site[boot] = script
    preload = [path for path in site if path.endswith(".js")]
    site |= {f"{archive.name}.pack": archive.content for archive in [*first, *later.values()]}
    site |= icons
    site["manifest.webmanifest"] = (PAGE / "manifest.json").read_bytes()
    site["font-licence.txt"] = (_font_folder() / "LICENSE.txt").read_bytes()

    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    release = {
        "id": digest(page, worker, *site, *icons.values(), site["manifest.webmanifest"]),
        "boot": boot,
        "preload": preload,
        "pyodide": _PYODIDE,
        "wasm": f"{_PYODIDE}/pyodide.asm.wasm",
        "lock": {"info": lock["info"], "packages": {}},
        "first": [f"{archive.name}.pack" for archive in first],
        "later": {title: f"{archive.name}.pack" for title, archive in later.items()},
        "files": list(site),
        "sizes": {path: len(site[path]) for path in site if path.endswith((".pack", ".wasm"))},
    }
    site["worker.js"] = worker.replace(b"/* release */ null", json.dumps(release["id"]).encode())
    site["index.html"] = page.replace("/* release */ null", json.dumps(release)).encode()
    return site


def _archives(
    wheel: Path, pyodide: Path, icon: bytes
) -> tuple[list[Archive], dict[str, Archive], str]:
    """The archives to start with, those for later, and the page as pygbag filled it in."""
    from game.host import BOLD_FONT, REGULAR_FONT

    app, pygame = app_files(), wheel_files(wheel)
    modules = compile_modules(library_files(pyodide) | pygame | STAND_INS | app)
    selection = select(modules)

    def contents(names: set[str]) -> dict[str, bytes]:
        return {modules[name].path: modules[name].content for name in names}

    ours = {name for name in selection.start if modules[name].ours}
    homes = {"places": sorted(selection.places), "readers": sorted(selection.readers)}
    game = {path: app[path] for path in app if not path.endswith(".py")}
    game[GAME_BUNDLE] = bundle(modules, ours)
    game[f"{APP}/main.py"] = (PAGE / "main.py").read_bytes()
    game[f"{APP}/later.json"] = json.dumps(homes | {"steps": selection.steps}).encode()
    for file in files_under(DATA):
        game[f"{APP}/data/{file.relative_to(DATA).as_posix()}"] = file.read_bytes()
    game[f"{APP}/data/{SAVED.name}"] = export(robot_tree(), "json").encode()

    # What seldom changes has an archive of its own, which a new release need not download again.
    base = contents(selection.early)
    base[BASE_BUNDLE] = bundle(modules, selection.start - ours)
    base |= {path: pygame[path] for path in pygame if path.endswith(".so")}
    for font in (REGULAR_FONT, BOLD_FONT):
        base[f"fonts/{font}"] = (_font_folder() / font).read_bytes()

    opening, page = pack_app(game, (ROOT / "index.html").read_bytes(), icon)
    quoted = {path: app[path] for path in _QUOTED}
    later = {
        "places": pack("places", contents(selection.places) | quoted),
        "readers": pack("readers", contents(selection.readers) | reader_data()),
    }
    return [pack("base", base), opening], later, page


def _font_folder() -> Path:
    return installed("font_source_sans_pro").with_name("files")


def _icons() -> Site:
    drawing = PAGE / "icon.svg"

    def render(folder: Path) -> None:
        import pygame

        for size in (192, 512):
            picture = pygame.image.load_sized_svg(drawing, (size, size))
            pygame.image.save(picture, folder / f"icon-{size}.png")

    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    folder = cached(f"icons-{digest(drawing.read_bytes())}", render)
    return {file.name: file.read_bytes() for file in [drawing, *sorted(folder.glob("*.png"))]}
