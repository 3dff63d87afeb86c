import polars as pl

from test_command_line import run
from truth.imbalance import keyed


def findings(folder, **segments):
    pl.DataFrame(keyed(**segments)).write_parquet(folder / "t.parquet")
    options = "--actual t --predicted p --frequency f --by g".split()
    text = " ".join(run("report", folder / "t.parquet", *options).stdout.split())
    return text[text.index("Findings") : text.index("Confusion matrix")], text


def test_the_census_opens_with_its_worst_segment():
    assert (
        "Findings ! Own-child is 98.6% accurate, but always answering no scores 98.2%: "
        "it finds 8 of 44 positives."
    ) in " ".join(run("demo").stdout.split())


def test_a_small_segment_is_marked_and_not_named(tmp_path):
    found, text = findings(tmp_path, big=(800, 200, 100, 900), tiny=(0, 1, 0, 30))
    assert "tiny" not in found
    assert "1 of 2 segments has under 10" in found
    assert "tiny (too few)" in text


def test_a_rare_class_is_told_from_a_worse_model(tmp_path):
    found, _ = findings(
        tmp_path,
        usual=(8000, 2000, 1000, 9000),
        rare=(960, 40, 1000, 19000),
        worse=(800, 200, 700, 300),
    )
    assert "Specificity is 30.0% in worse" in found
    assert "Precision is 49.0% in rare" in found
    assert "positives are just rarer there (4.8%)" in found


def test_noise_is_not_a_finding(tmp_path):
    found, _ = findings(tmp_path, a=(40, 10, 5, 45), b=(36, 14, 8, 42))
    assert "No segment's recall or specificity is below" in found
    assert "!" not in found


def test_a_multiclass_table(tmp_path):
    counts = {
        ("cat", "cat"): 90,
        ("dog", "dog"): 80,
        ("dog", "cat"): 5,
        ("fox", "dog"): 30,
        ("fox", "fox"): 10,
    }
    rows = [("x", *pair, n) for pair, n in counts.items()] + [("night", "cat", "fox", 20)]
    pl.DataFrame(rows, ["g", "t", "p", "f"], orient="row").write_csv(tmp_path / "t.csv")
    output = run(
        "report", tmp_path / "t.csv", *"--actual t --predicted p --frequency f --by g".split()
    )
    text = " ".join(output.stdout.split())
    assert "finds only 10 of 40 rows of fox" in text
    assert "76.6% accurate over 3 classes, where always answering cat scores 46.8%" in text
    assert "taking fox for dog: 30 rows, or 75.0% of fox" in text
    assert "Accuracy is 0.0% in night" in text
    assert "cat 90 0 20 dog 5 80 0 fox 0 30 10" in text
