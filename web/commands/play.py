"""`sweet-sorter play`: build the game, serve it on loopback and open it."""

import os
import threading
import webbrowser
from argparse import ArgumentParser, Namespace

from learning.errors import InputError
from web.site.server import SiteServer

# A browser keeps saved progress for each port, so the default must not vary.
DEFAULT_PORT = 8427


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        help="the port to serve on; 0 takes any free one (default: %(default)s)",
    )
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")
    parser.add_argument("--desktop", action="store_true", help="play in a native window instead")


def run(options: Namespace) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if options.desktop:
        from game import desktop

        desktop.run()
        return
    from web.site.release import build_site

    # Take the port first: a refusal should not come after minutes of compiling.
    with _listen(options.port) as server:
        try:
            server.site = build_site()
        except OSError as error:
            raise InputError(f"Could not write {error.filename}: {error.strerror}.") from error
        print(f"Sweet Sorter is at {server.address} (Ctrl+C stops it)", flush=True)
        if not options.no_open:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()


def _listen(port: int) -> SiteServer:
    if not 0 <= port <= 65535:
        raise InputError(f"--port must be from 0 to 65535, not {port}.")
    try:
        return SiteServer({}, port)
    except OSError as error:
        raise InputError(
            f"Cannot serve on port {port}: {error.strerror}. If the game is already running, open "
            f"http://127.0.0.1:{port}/; or choose another port with --port."
        ) from error
