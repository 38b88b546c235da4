from game import jobs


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
