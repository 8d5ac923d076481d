import shutil

from pairbench.analysis.summary import gaps, summarize
from pairbench.store.records import Metric
from pairbench.store.rundir import open_run
from sample_runs import COMMIT, counted, problem, row, save_run

FIGURES = ["value", "min", "low", "high", "samples"]


def only_row(tmp_path, stored):
    [record] = summarize([save_run(tmp_path, [stored])]).to_dict("records")
    return record


def test_columns_start_as_scripts_expect(tmp_path):
    expected = (
        "curve tower level target op variant params metric unit basis"
        " value min low high samples group status reason run"
    )
    assert " ".join(summarize([save_run(tmp_path, [row()])]).columns[:19]) == expected


def test_measured_row_has_median_minimum_and_interval(tmp_path):
    # The median of a resample of nine is the smallest with chance 0.001, and one of the two
    # smallest with chance 0.030.
    time = Metric(unit="ns", basis="measured", samples=[900, 14, 11, 17, 13, 12, 16, 15, 18])
    record = only_row(tmp_path, row(metrics={"time": time}))
    assert [record[name] for name in FIGURES] == [15, 11, 12, 18, 9]


def test_counts_stay_exact_integers_beside_times(tmp_path):
    large = 2**60 + 1
    metrics = row().metrics | {"fp_mul": counted(large + 4, large, large + 2, large + 7)}
    _, record = summarize([save_run(tmp_path, [row(metrics=metrics)])]).to_dict("records")
    assert [record[name] for name in FIGURES] == [large + 2, large, large + 2, large + 2, 4]
    assert type(record["value"]) is int


def test_wrong_row_has_no_value_even_with_samples(tmp_path):
    record = only_row(tmp_path, row(status="wrong", reason="differs"))
    assert [record[name] for name in FIGURES] == [None, None, None, None, 0]
    assert (record["metric"], record["status"], record["reason"]) == ("time", "wrong", "differs")


def test_failure_without_metrics_is_kept(tmp_path):
    assert only_row(tmp_path, row(status="failed", metrics={}))["status"] == "failed"


def test_provenance(tmp_path):
    record = only_row(tmp_path, row())
    expected = {"board": "Sample CPU", "clock": "2.40 GHz", "compiler": "samplecc 1.2.3"}
    expected |= {"flags": "-O2 -g", "commit": COMMIT, "dirty": False, "seed": 7}
    expected |= {"u": "-2^62-2^55-1", "calibration": 500, "run": "20250304-050607"}
    assert {name: record[name] for name in expected} == expected


def test_unfinished_group_is_a_gap(tmp_path):
    run = save_run(tmp_path, [problem("failed", "no cc")], missing=[row(op="g1_mul")])
    assert list(summarize([run])["op"]) == ["pairing"]
    assert gaps([run])[["op", "group"]].to_numpy().tolist() == [["g1_mul", "g1"]]


def test_a_run_counts_once_and_a_namesake_apart(tmp_path):
    run = save_run(tmp_path / "pc", [row()])
    namesake = open_run(shutil.copytree(run.path, tmp_path / "pi" / run.name))
    assert list(summarize([run, run, namesake])["run"]) == [run.name, f"{run.name} (2)"]
