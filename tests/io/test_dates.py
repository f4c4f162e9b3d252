import pytest

from spacy_quotes.io.reading.dates import iso_date


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("Tue, 03 Mar 2026 10:00:00 CEST", "2026-03-03T08:00:00Z"),
        ("Tue, 3 Mar 2026 22:00 -0500", "2026-03-04T03:00:00Z"),
        ("Tue, 03 Mar 2026 10:00:00 GMT+3", "2026-03-03T07:00:00Z"),
        ("2026-03-03T10:00:00.123+01:00", "2026-03-03T09:00:00Z"),
        ("Tue, 03 Mar 2026 10:00:00 IST", "2026-03-03T10:00:00"),  # India, Ireland or Israel
        ("2026-03-03 10:00", "2026-03-03T10:00:00"),
        ("March 3, 2026", "2026-03-03"),
        ("25/03/2026", "2026-03-25"),
        ("May 1911", "1911-05"),
        ("1911", "1911"),
        ("01/02/2024", "01/02/2024"),
        ("last spring", "last spring"),
    ],
)
def test_one_form(written, iso):
    assert iso_date(written) == iso
