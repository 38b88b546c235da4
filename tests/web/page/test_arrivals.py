from types import SimpleNamespace

from game.events import File
from web.page.arrivals import Arrivals


def test_a_large_file_takes_frames_and_keeps_its_turn():
    arrivals = Arrivals()
    for name, size in (("large", 20_000_000), ("empty", 0)):
        arrivals.add(name, SimpleNamespace(byteLength=size, to_bytes=name.encode))
    frames = [arrivals.advance() for _ in range(5)]
    assert frames == [[], [], [File("large", b"large")], [File("empty", b"empty")], []]
