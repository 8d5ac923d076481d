import threading

import pytest

from pairbench.runner.lock import machine_lock


@pytest.mark.parametrize(("held", "wanted"), [(True, True), (True, False), (False, True)])
def test_timing_overlaps_nothing(held, wanted):
    waiting, entered = threading.Event(), threading.Event()

    def enter():
        with machine_lock(timing=wanted, on_wait=waiting.set):
            entered.set()

    with machine_lock(timing=held):
        thread = threading.Thread(target=enter)
        thread.start()
        assert waiting.wait(60)
        assert not entered.is_set()
    assert entered.wait(60)
    thread.join()


def test_builds_share_the_machine():
    def waited():
        pytest.fail("a build waited for another")

    with machine_lock(timing=False), machine_lock(timing=False, on_wait=waited):
        pass
