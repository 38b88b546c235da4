"""Drive WebKit, Safari's engine, as Debian's `webkit2gtk-driver` has it, on a screen of its own.

WebDriver only looks at the page. Keys and clicks come from `xdotool`, because WebKit treats a real
gesture differently from one that a driver makes up.
"""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import requests

from tests.browser.onlooker import PATIENCE

_MIDDLE = """
const control = [...document.querySelectorAll('#mirror [tabindex]')]
    .find(element => element.dataset.label.startsWith(arguments[0]));
const box = control?.getBoundingClientRect();
return box && [screenX + box.x + box.width / 2,
               screenY + outerHeight - innerHeight + box.y + box.height / 2];"""


def until(condition, what="the condition", seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}."
        time.sleep(0.1)
    return result


class WebKit:
    def __init__(self, port, environment):
        self._address, self._environment = f"http://127.0.0.1:{port}/session", environment
        self._http = requests.Session()
        self._http.trust_env = False  # No proxy stands between us and our own driver.
        self._address += "/" + self._post("", capabilities={})["sessionId"]

    def _post(self, path, **body):
        response = self._http.post(self._address + path, json=body, timeout=PATIENCE)
        assert response.ok, response.text
        return response.json()["value"]

    def _x(self, *command):
        done = subprocess.run(
            [*map(str, command)], env=self._environment, capture_output=True, text=True, timeout=20
        )
        return done.stdout

    def open(self, address):
        self._post("/window/rect", x=0, y=0, width=1280, height=800)
        self._post("/url", url=address)
        until(lambda: self.state("state") != "loading", "the game to start")
        assert self.state("state") == "ready", self.log()
        # There is no window manager to give it the focus.
        self._x("xdotool", "mousemove", 3, 400, "click", 1)

    def script(self, text, *arguments):
        return self._post("/execute/sync", script=text, args=arguments)

    def state(self, name):
        return self.script("return document.body.dataset[arguments[0]]", name)

    def log(self):
        return self.script("return document.getElementById('console').textContent")

    def text(self):
        return self.script("return document.getElementById('mirror').textContent")

    def press(self, key):
        self._x("xdotool", "key", key)

    def click(self, label):
        """With a hand that is not quite still, so that a frame is always pending."""
        x, y = map(round, until(lambda: self.script(_MIDDLE, label), label))
        self._x("xdotool", "mousemove", x, y, "mousedown", 1, "sleep", 0.05)
        self._x("xdotool", "mousemove", x + 1, y, "mouseup", 1)

    def clipboard(self):
        return self._x("xclip", "-selection", "clipboard", "-out")


@contextmanager
def _running(command, **options):
    """The program and all that it starts end with the block."""
    assert shutil.which(command[0]), f"This test needs {command[0]}: `sh tests/run` installs it."
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit(home):
    """`home` is an empty folder for the browser's own files."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with ExitStack() as stack:
        server = stack.enter_context(_running(screen, stdout=subprocess.PIPE, text=True))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card.
        }
        driver = ["WebKitWebDriver", f"--port={port}"]
        stack.enter_context(_running(driver, env=environment, stderr=subprocess.DEVNULL))
        until(lambda: _is_listening(port), "the driver")
        yield WebKit(port, environment)
