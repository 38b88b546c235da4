import gc

from game import collector


def test_full_collections_are_put_off_before_one_is_slow(monkeypatch):
    def collect(generation, seconds):
        monkeypatch.setattr(collector, "perf_counter", iter([0, seconds]).__next__)
        for phase in ("start", "stop"):
            collector._watch(phase, {"generation": generation})
        return gc.get_threshold()[2]

    monkeypatch.setattr(collector, "holding", lambda: False)
    before = gc.get_threshold()
    gc.disable()
    try:
        assert [collect(2, 0.01), collect(1, 0.01), collect(0, 0.02)] == [10, 10, 10]
        assert [collect(1, 0.02), collect(2, 0.1), collect(2, 0.01)] == [200, 200, 10]
        monkeypatch.setattr(collector, "holding", lambda: True)
        assert [collect(2, 0.01), collect(1, 0.03)] == [10, 10_000]
    finally:
        gc.set_threshold(*before)
        gc.enable()
