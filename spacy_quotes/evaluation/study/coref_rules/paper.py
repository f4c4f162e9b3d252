"""The figures that Popescu-Belis and Robba (1998) publish."""

from __future__ import annotations

# Their short story, like GUM, has every noun phrase marked and short chains. Their novel's
# chapter, like LitBank, has only some kinds of referent marked, and long chains.
# The French texts are paired by length: both are marked as LitBank is.
SHORT, LONG = "Sarrasine", "La Maison du chat-qui-pelote"
TEXTS = {"GUM": "VA", "LitBank": "LPG", SHORT: "VA", LONG: "LPG"}

# Table 1: words, mentions, chains, nominal mentions, pronouns and mentions that were not parsed.
SIZES = {"VA": (2630, 638, 372, 510, 102, 26), "LPG": (28576, 3359, 480, 1864, 1398, 97)}

# Each row has the measures of `scoring.MEASURES`. The first has scores, and the rest changes.
Rows = tuple[tuple[float, ...], ...]

RULE_SETS = (
    ("gender", "number", "semantics"),
    ("number", "semantics"),
    ("gender", "semantics"),
    ("gender", "number"),
    ("semantics",),
    ("gender",),
    ("number",),
    (),
)
SELECTION: dict[str, Rows] = {  # Tables 2 and 3
    "VA": (
        (65.48, 53.38, 49.96, 51.61, 70.49),
        (-0.43, -7.14, -9.04, -8.19, -4.98),
        (-1.07, -5.64, -8.40, -7.17, -6.58),
        (-7.88, 36.47, -32.55, -22.36, -49.41),
        (-0.43, -5.26, -11.18, -8.66, -6.36),
        (-7.27, 36.68, -33.57, -23.88, -50.43),
        (-6.35, 43.99, -38.98, -31.86, -55.68),
        (-6.56, 46.62, -40.23, -33.88, -60.62),
    ),
    "LPG": (
        (78.40, 41.41, 44.48, 42.89, 41.46),
        (0.26, 4.07, -1.91, 1.09, -0.40),
        (0.80, 0.25, -1.75, -0.70, -0.86),
        (8.45, 40.58, -19.63, -4.75, -14.83),
        (1.58, 4.94, -3.23, 0.76, -1.16),
        (9.20, 42.07, -20.82, -6.02, -15.99),
        (9.44, 49.17, -24.85, -10.62, -19.93),
        (13.87, 58.59, -26.79, -12.83, -23.79),
    ),
}

SWITCHES = ((False, False), (True, False), (False, True), (True, True))  # creates, attaches
DEFINITENESS: dict[str, Rows] = {  # Tables 4 and 5
    "VA": (
        (71.90, 47.37, 48.97, 48.16, 73.77),
        (-1.01, -4.51, 1.03, -2.01, 1.03),
        (-20.28, -7.52, -21.94, -15.95, -21.27),
        (-21.66, -9.40, -23.34, -17.56, -20.44),
    ),
    "LPG": (
        (79.98, 46.35, 41.25, 43.65, 40.30),
        (-7.25, -1.25, 4.45, 1.75, 3.20),
        (-5.75, -1.81, -2.35, -2.12, -0.38),
        (-11.88, -2.37, -1.83, -2.08, -0.17),
    ),
}


def contribution(text: str, rule: str) -> tuple[float, float]:
    """Core-MR F with the rule alone, and the loss without it."""
    whole, *changes = (row[3] for row in SELECTION[text])
    change = dict(zip(RULE_SETS[1:], changes, strict=True))
    others = tuple(each for each in RULE_SETS[0] if each != rule)
    return whole + change[rule,], -change[others]
