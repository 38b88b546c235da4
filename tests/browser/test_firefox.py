"""The main journey in Debian's Firefox, which Playwright cannot drive: Marionette does."""

import io
import shutil
import subprocess

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from PIL import Image

from game.scenes.places import PLACES
from tests.browser.player import PATIENCE, serving

# Any free port, and none of Firefox's own traffic.
PREFERENCES = """
user_pref("marionette.port", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("browser.newtabpage.enabled", false);
"""


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "This test needs Firefox on PATH: `sh tests/run` installs it."
    (tmp_path / "user.js").write_text(PREFERENCES)
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = tmp_path / "MarionetteActivePort"
            until(lambda: port.exists() and port.read_text())
            client = Marionette("127.0.0.1", port=int(port.read_text()))
            client.start_session()
            client.set_window_rect(width=1280, height=800)
            yield client
            client.delete_session()
        finally:
            process.terminate()


def until(condition):
    return Wait(None, timeout=PATIENCE, interval=0.2).until(lambda _: condition())


def test_the_main_journey(firefox, site):
    def state(name):
        return firefox.execute_script(f"return document.body.dataset.{name}")

    def log():
        return firefox.find_element(By.ID, "console").get_property("textContent")

    def deliver():
        until(lambda: state("state") != "loading")
        assert state("state") == "ready", log()
        firefox.actions.sequence("key", "keyboard").key_down(" ").key_up(" ").perform()
        until(lambda: "Recognised: " in log())

    def click(label):
        control = f'#mirror [tabindex][data-label="{label}"]'
        until(lambda: firefox.find_elements(By.CSS_SELECTOR, control))[0].click()

    with serving(site) as server:
        firefox.navigate(server.address)
        deliver()
        shot = Image.open(io.BytesIO(firefox.screenshot(format="binary"))).convert("RGB")
        assert shot.getpixel((2, 2)) == (0xFB, 0xF3, 0xE4)
        assert len(shot.getcolors(1 << 24)) > 1000
        for place in [*list(PLACES.values())[1:], PLACES["warehouse"]]:
            if place.showcase:
                click("Showcases")
            click(place.title)
            until(lambda name=place.name: state("scene") == name)
            until(lambda: "Opening…" not in firefox.page_source)
        until(lambda: state("offline") == "ready")
        assert "Error" not in log()
    firefox.navigate("about:blank")
    firefox.navigate(server.address)
    deliver()
