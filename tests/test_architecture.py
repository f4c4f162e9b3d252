import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "spacy_quotes"
ORDER = [
    "results",
    "english",
    "layout",
    "tagging",
    "detection",
    "mentions",
    "coref",
    "candidates",
    "attribution",
]
TOOLS = ["io", "cli", "corpora", "training", "evaluation"]


@pytest.mark.parametrize("folder", ORDER)
def test_a_stage_imports_nothing_later(folder):
    imported = {
        node.module.split(".")[0]
        for path in (PACKAGE / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf8")))
        if isinstance(node, ast.ImportFrom)
        and node.module
        and node.level == len(path.relative_to(PACKAGE).parts)
    }
    assert imported.isdisjoint(ORDER[ORDER.index(folder) + 1 :] + TOOLS)


def test_the_salience_solver_knows_no_language():
    folder = PACKAGE / "papers" / "resolvers"
    solver = [path for path in (folder / "salience").glob("*.py") if path.name != "resolver.py"]
    imported = {
        node.module.split(".")[0]
        for path in (*solver, folder / "referring.py", folder / "selection.py")
        for node in ast.walk(ast.parse(path.read_text("utf8")))
        if isinstance(node, ast.ImportFrom) and node.module
    }
    assert imported.isdisjoint({"english", "french", "expressions", "mentions", "coref"})
