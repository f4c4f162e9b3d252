from pathlib import Path

from spacy_quotes.evaluation.scaling import measure_scaling


def test_the_benchmark_runs(articles, plugin):
    result = measure_scaling(Path(articles(2)), sizes=(3, 6), pipeline=str(plugin / "pipeline"))
    runs = result["runs"]
    assert [(run["articles"], run["processes"]) for run in runs] == [(3, 1), (3, 2), (6, 1)]
    assert runs[1]["peak_megabytes"] > runs[0]["peak_megabytes"] > 0
