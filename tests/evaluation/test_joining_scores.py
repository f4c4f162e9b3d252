from spacy_quotes.evaluation.joining import score_joining


def test_a_worked_example(result):
    """Of three pairs that are Nils Aker, one is joined. The other joined pair is two people."""
    labels = ["Nils Aker", "Nils J. Aker", "Nils Aker", "Ida Moe", "Eva Moe"]
    answers = ["Nils Aker", "Mr. Aker", "Nils Acre", "Ida Moe", "Ida Moe"]
    gold, found = (
        [result(f"{{{name}|No,}} [he] said") for name in own] for own in (labels, answers)
    )
    figures = score_joining(gold, found, [["Nils Aker", "Nils J. Aker"]])
    assert [(each["pair_precision"], each["pair_recall"]) for each in figures.values()] == [
        (100, 100),
        (50, 33.3),
        (0, 0),
    ]
