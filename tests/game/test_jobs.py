from game import jobs
from game.app import App
from tests.game.harness import HeadlessHost


def test_a_job_misses_one_turn_after_a_slice_that_was_far_too_long(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(jobs, "perf_counter", lambda: clock[0])

    def work():
        for done, seconds in enumerate((0.015, 0.06, 0.015, 0.015), 1):
            clock[0] += seconds
            yield done

    job, seen = jobs.Job("Work", work(), print), []
    for _ in range(5):
        job.advance(clock[0] + 0.012)
        seen.append(job.progress)
    assert seen == [1, 2, 2, 3, 4]


def test_a_platform_that_works_between_frames_gets_frames_with_no_work_in_them():
    app, slices, results = App(HeadlessHost("grid"), works_between=True), [], []

    def counting():
        for number in range(3):
            slices.append(number)
            yield number / 3
        return "done"

    app.shell.start("Counting", counting(), results.append)
    assert (app.frame(1), slices) == (True, [])
    assert (app.work(0), slices) == (True, [0])
    assert (app.work(60), results, app.working) == (False, ["done"], False)
