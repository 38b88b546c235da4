"""The dialog that keeps things: a link, the tree in each format, its working, and the table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import PurePath

from game.rules.trees.link import write_fields
from game.scenes.trees.lab import Dialog
from game.scenes.trees.scene import TreeLab
from game.scenes.trees.tab import caption
from game.ui.labels import note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, MUTED, SMALL
from game.ui.toolbar import Tool, tool_row
from learning.errors import InputError
from learning.tables.limits import MAX_BYTES
from learning.tables.table import Table
from learning.tables.writing import csv_lines
from learning.trees.exports import FORMATS, export_lines
from learning.trees.exports.words import counted
from learning.trees.growing import growing
from learning.trees.tree import Tree
from learning.work import Work, part

_PICTURES = {".svg": "SVG picture", ".png": "PNG picture"}
_SOLUTIONS = {"markdown": "Markdown", "html": "HTML", "latex": "LaTeX"}
_LINES_BETWEEN_PAUSES = 2_000
_MOST_IN_A_PNG = 3_000  # nodes; no more can fit, so a larger tree is refused before it is drawn


class Keep:
    def __init__(self, scene: TreeLab) -> None:
        self._scene, self._lab, self._host = scene, scene.lab, scene.lab.shell.host

    def build(self, ui: Screen, stack: Stack) -> None:
        setup = self._lab.setup
        own, fits = setup.source.own, "kept" not in write_fields(setup)
        table = Tool("Download the table", "table", self._save_table)
        tool_row(ui, stack, [Tool("Copy a link", "link", self._copy, fits), table])
        if not fits:
            words = "This table is too large for a link. Download it, and share the file."
            note(ui, stack, words, tint=AMBER_TINT, ink=AMBER)
        else:
            words = "The link restores the table, the settings and the step."
            words += " Your table travels inside it, and is sent to no server." if own else ""
            words += " A test file or a loaded tree stays behind." * bool(setup.test or setup.saved)
            paragraph(ui, stack, words, SMALL, MUTED)
        tab = self._scene.tab
        ready = bool(tab.own_tree or self._lab.data.table)
        which = "the tree on screen" if tab.own_tree else "the finished tree"
        if setup.tab == "forest" and tab.own_tree:
            caption(ui, stack, "Download the forest, for the command line's predict")
            title = f"Saved forest of {counted(setup.trees, 'tree')}"
            tool_row(ui, stack, [Tool(title, "download", self._save_forest)])
            which = "only the chosen tree"
        caption(ui, stack, f"Download {which}")
        tools = [
            Tool(form.title, "download", partial(self._save_tree, name), ready)
            for name, form in FORMATS.items()
            if name != "svg"
        ]
        tools[2:2] = [
            Tool(title, "download", partial(self._save_picture, ending), ready)
            for ending, title in _PICTURES.items()
        ]
        tool_row(ui, stack, tools)
        if ready and (tab.own_table or not tab.own_tree):
            caption(ui, stack, "Its worked solution, node by node")
            tools = [
                Tool(title, "download", partial(self._save_solution, form))
                for form, title in _SOLUTIONS.items()
            ]
            tool_row(ui, stack, tools)
        caption(ui, stack, "A saved tree opens again, here or on the command line")
        pick = partial(self._host.pick_file, (".json",))
        tool_row(ui, stack, [Tool("Load a saved tree", "upload", pick)])

    def _copy(self) -> None:
        self._lab.shell.copy_link(write_fields(replace(self._lab.setup, test=None, saved=None)))

    def _save_table(self) -> None:
        # Without the mark at the start, Excel garbles accents.
        lines = chain(["\ufeff"], csv_lines(self._lab.data.as_sheet()))
        work = _encoding(lines, len(self._lab.data))
        self._lab.start("Writing the table", work, partial(self._save, ".csv"))

    def _save_tree(self, form: str) -> None:
        def writing() -> Work[bytes]:
            tree, table = yield from self._finding_tree()
            content = yield from _encoding(export_lines(tree, form, table), tree.node_count)
            return _loadable(content) if form == "json" else content

        ending = f"-tree{FORMATS[form].extension}"
        if form == "python":
            ending = ending.replace("-", "_")  # so that it can be imported
        self._lab.start("Writing the tree", writing(), partial(self._save, ending))

    def _save_forest(self) -> None:
        """It is grown again, since the tab's forest has no score for a part of its trees."""
        from game.rules.trees.forest import forest_settings
        from learning.trees.exports.saving import forest_lines
        from learning.trees.forests import growing_forest

        table, setup = self._lab.data.table, self._lab.setup

        def writing() -> Work[bytes]:
            assert table
            work = growing_forest(table, forest_settings(setup), setup.trees)
            forest = yield from part(work, 0, 0.8)
            lines = (line + "\n" for line in forest_lines(forest))
            nodes = sum(tree.node_count for tree in forest.trees)
            return _loadable((yield from part(_encoding(lines, nodes), 0.8, 1)))

        self._lab.start("Writing the forest", writing(), partial(self._save, "-forest.json"))

    def _save_picture(self, ending: str) -> None:
        from game.views.figure import png
        from learning.trees.exports.gaps import with_gaps_named
        from learning.trees.exports.svg import drawing_tree

        def drawing() -> Work[bytes]:
            tree, table = yield from self._finding_tree()
            if ending == ".png" and tree.node_count > _MOST_IN_A_PNG:
                raise InputError("This tree is too large to be read as a PNG. Take it as SVG.")
            named = with_gaps_named(tree, table) if table else tree
            figure = yield from part(drawing_tree(named), 0, 0.6)
            if ending == ".png":
                return png(figure, self._host)
            lines = (line + "\n" for line in figure.lines())
            return (yield from part(_encoding(lines, len(figure.shapes)), 0.6, 1))

        self._lab.start("Drawing the tree", drawing(), partial(self._save, f"-tree{ending}"))

    def _save_solution(self, form: str) -> None:
        from learning.exercises.solutions import ENDINGS, writing_tree_solution

        def writing() -> Work[bytes]:
            tree, table = yield from self._finding_tree()
            assert table
            text = yield from writing_tree_solution(tree, table, form, self._lab.shell.notation)
            return text.encode(errors="replace")

        ending = f"-solution{ENDINGS[form]}"
        self._lab.start("Writing the solution", writing(), partial(self._save, ending))

    def _finding_tree(self) -> Work[tuple[Tree, Table | None]]:
        """The tree to download, and the table that it was learnt from, if that is known."""
        lab, tab = self._lab, self._scene.tab
        if tab.own_tree:
            return tab.own_tree, tab.own_table
        assert lab.data.table
        tree = lab.learnt() or (yield from growing(lab.data.table, lab.setup.settings))
        return tree, lab.data.table

    def _save(self, ending: str, content: bytes) -> None:
        setup = self._lab.setup
        loaded = (
            setup.saved and setup.saved.content is self._scene.tab.own_tree and ending != ".csv"
        )
        owner = setup.saved if setup.saved and loaded else setup.source
        stem = PurePath(owner.name).stem.removesuffix("-tree" * bool(loaded))[:60]
        name = "".join(letter if letter.isalnum() else "_" for letter in stem) + ending
        self._host.save_file(name, content)
        self._lab.shell.tell(f"Downloaded {name}.")


def _encoding(lines: Iterator[str], expected: int) -> Work[bytes]:
    pieces = []
    while some := list(islice(lines, _LINES_BETWEEN_PAUSES)):
        pieces.append("".join(some).encode(errors="replace"))
        yield min(1, len(pieces) * _LINES_BETWEEN_PAUSES / (expected or 1))
    return b"".join(pieces)


def _loadable(saved: bytes) -> bytes:
    if len(saved) > MAX_BYTES:
        raise InputError(
            f"This would be {len(saved) // 10**6} MB, but one over {MAX_BYTES // 10**6} MB cannot "
            "be loaded. Grow fewer trees, or smaller ones under Method."
        )
    return saved


def open_dialog(scene: TreeLab) -> Dialog:
    return Dialog("Keep", Keep(scene).build, 620)
