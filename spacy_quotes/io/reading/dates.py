"""Dates in one form: ISO 8601, in UTC where the zone is known."""

from __future__ import annotations

import re
import warnings
from datetime import UTC, date, datetime

_ZONES = {  # those that are in wide use for one zone only, and the American ones of RFC 822
    -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "MST PDT", -6: "CST MDT", -5: "EST CDT", -4: "EDT",
    -3.5: "NST", -3: "ADT BRT", -2.5: "NDT", 0: "UT WET", 1: "BST CET MEZ WAT WEST",
    2: "CAT CEST EET MESZ SAST", 3: "EAT EEST MSK", 5: "PKT", 7: "ICT WIB", 8: "AWST HKT PHT SGT",
    9: "JST KST", 9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT", 12: "NZST", 13: "NZDT",
}  # fmt: skip
_OFFSETS = {name: int(hours * 3600) for hours, names in _ZONES.items() for name in names.split()}
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC?)\s*(?=[+-]\d)")  # dateutil would reverse its sign
_YEAR_OR_MONTH = re.compile(r"\d{4}(?:-\d\d)?")
_ONLY_NUMBERS = re.compile(r"(0?[1-9]|1[0-2])[/.-](?!\1\D)(?:0?[1-9]|1[0-2])[/.-]")
# What differs between the readings with these two was not written.
_DEFAULTS = datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1)


def iso_date(written: str | date) -> str:
    """A time with no known zone has no "Z". What could mean two days stays as it is written."""
    from dateutil.parser import parse

    if isinstance(written, datetime):
        return _with_time(written)
    written = str(written).strip()
    if _YEAR_OR_MONTH.fullmatch(written) or _ONLY_NUMBERS.match(written):
        return written
    try:
        with warnings.catch_warnings(action="ignore"):  # about unknown zones
            bare = _NAMED_OFFSET.sub("", written[:100])
            one, other = (parse(bare, default=each, tzinfos=_OFFSETS) for each in _DEFAULTS)
        if one == other:
            return _with_time(one)
    except (ValueError, OverflowError):
        return written
    known = zip(one.date().isoformat().split("-"), other.date().isoformat().split("-"), strict=True)
    return "-".join(a for a, b in known if a == b) if one.year == other.year else written


def _with_time(moment: datetime) -> str:
    if moment.tzinfo is None:
        return moment.isoformat(timespec="seconds")
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
