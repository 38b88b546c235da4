"""Installed outside the checkout, `sweet-sorter play` still works."""

import subprocess
import sys

import pytest

from web.site.modules import ROOT


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder / "bin"


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_play_works_when_installed(player, programs, route, tmp_path):
    def pip(*arguments):
        subprocess.run([programs / "pip", "-q", *arguments], cwd=tmp_path, check=True)

    source = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        pip("wheel", "--no-deps", ROOT)
        (source,) = tmp_path.glob("*.whl")
    pip("uninstall", "-y", "sweet-sorter")
    pip("install", source)

    # Other packages keep their names, and the command is not misled by them.
    (packages,) = programs.parent.glob("lib/*/site-packages")
    for name in ("web", "game"):
        (packages / name).mkdir(exist_ok=route == "git")
        (packages / name / "__init__.py").write_text("raise SystemExit('not ours')")
    (tmp_path / "data.py").write_text("raise SystemExit('a student has a data.py too')")
    command = [programs / "sweet-sorter", "play", "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            player.address = next(
                word for word in server.stdout.readline().split() if "://" in word
            )
            player.open()
            player.press("Space")
            assert player.wait_for_log("Recognised: ")
        finally:
            server.terminate()
