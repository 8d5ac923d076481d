import pytest

from pairbench.runner import provenance


@pytest.mark.parametrize(
    "cpu",
    [
        {"flags": "fpu adx", "cpu MHz": "2400.004", "bogomips": "4800.00"},
        {"flags": "fpu aperfmperf adx", "cpu MHz": "3391.552", "bogomips": "4800.00"},
    ],
)
def test_the_clock_of_a_virtual_machine_does_not_follow_its_load(monkeypatch, cpu):
    monkeypatch.setattr(provenance, "_cpufreq", lambda name: "")
    monkeypatch.setattr(provenance, "host_cpu", lambda: cpu)
    assert provenance.host_clock() == "2.40 GHz nominal"
