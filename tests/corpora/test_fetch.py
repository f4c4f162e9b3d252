import subprocess

import pytest

from spacy_quotes.corpora import fetch


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True).strip()


def test_fetches_the_pinned_commit(tmp_path, monkeypatch):
    upstream = tmp_path / "upstream"
    (upstream / "data").mkdir(parents=True)
    git(upstream, "init")
    commits = []
    for content in ("pinned", "later"):
        (upstream / "data" / "text.txt").write_text(content)
        git(upstream, "add", ".")
        git(upstream, "commit", "-m", content)
        commits.append(git(upstream, "rev-parse", "HEAD"))
    monkeypatch.setattr(
        fetch, "REPOSITORIES", {"tiny": fetch.Repository(upstream.as_uri(), commits[0], ("data",))}
    )
    fetch.fetch_corpora(tmp_path / "corpora")
    assert (tmp_path / "corpora/tiny/data/text.txt").read_text() == "pinned"


def test_a_failure_says_what_to_do_and_leaves_nothing(tmp_path, monkeypatch):
    repository = fetch.Repository((tmp_path / "gone").as_uri(), "0" * 40, ("data",))
    monkeypatch.setattr(fetch, "REPOSITORIES", {"tiny": repository})
    with pytest.raises(OSError, match="(?s)Could not fetch.*--vars.corpora FOLDER"):
        fetch.fetch_corpora(tmp_path / "corpora")
    assert not list((tmp_path / "corpora").iterdir())
