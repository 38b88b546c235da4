from itertools import count

import pygame
import pytest

from game import desktop
from game.app import App


@pytest.fixture
def window(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(desktop, "user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setattr(desktop, "user_downloads_path", lambda: tmp_path)
    clock, hosts = count(), []

    def open_window(link=""):
        app = App(desktop.DesktopHost(link))
        hosts.append(app.host)

        def play(*events, frames=3):
            for event in events:
                pygame.event.post(event)
            for _ in range(frames):
                app.frame(next(clock) / 4)
            assert app.last_error is None
            return app.display.toolkit.input.controls

        play()
        return app.host, play

    yield open_window
    for host in hosts:  # Left to the collector, it would close a later window at its address.
        host._window.destroy()
    pygame.display.quit()
    pygame.mixer.quit()


def key(code, text=""):
    return pygame.Event(pygame.KEYDOWN, key=code, unicode=text, mod=0)


def click(control):
    at = control.box.cx, control.box.cy
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    return [pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT) for kind in kinds]


def test_space_delivers_and_the_log_goes_to_the_terminal(window, capsys):
    _, play = window()
    play(key(pygame.K_SPACE, " "), frames=48)
    delivered, recognised = capsys.readouterr().out.splitlines()
    assert recognised == delivered.replace("Delivered: ", "Recognised: ")


def test_settings_are_kept_in_the_data_folder(window):
    _, play = window()
    play(*click(play()["Mute"]))
    _, play = window()
    assert play()["Mute"].label == "Turn sound on"


def test_typing_edits_the_focused_field(window):
    _, play = window("consult?table=restaurant")
    field = next(control for control in play(frames=20).values() if control.role == "textbox")
    play(*click(field))
    typed = [pygame.Event(pygame.TEXTINPUT, text=letter) for letter in "Thaix"]
    assert play(*typed, key(pygame.K_BACKSPACE))[field.id].value == "Thai"


def test_a_download_never_replaces_a_file(window, tmp_path):
    host, _ = window()
    host.save_file("tree.json", b"first")
    host.save_file("tree.json", b"second")
    assert (tmp_path / "tree.json").read_bytes() == b"first"
    assert (tmp_path / "tree (1).json").read_bytes() == b"second"
