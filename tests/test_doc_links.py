"""The manual's links lead somewhere: those into the game, and those between pages."""

import re

import pytest

from tests.game.harness import Game
from tests.test_docs import PAGES, ROOT

LESSONS = sorted(set(re.findall(r"`#([^`]+)`", (ROOT / "docs/teaching.md").read_text("utf-8"))))


@pytest.mark.parametrize("link", LESSONS)
def test_a_teachers_link_opens_without_complaint(link):
    game = Game(link)
    game.wait(1)
    assert game.host.place == link.partition("?")[0]
    assert [line for line in game.log if line.startswith("Problem: ")] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_reach_their_file_and_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
