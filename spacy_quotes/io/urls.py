"""URLs as they may be shown and stored: without passwords and tokens."""

from __future__ import annotations

import re
from urllib.parse import unquote

_URL = re.compile(r"\b[a-z][a-z0-9+.-]{1,20}://[^\s\"<>]*[^\s\"<>:,]", re.I)
_LOGIN = re.compile(r"(?<=://)(?:[^/?#]*@|[^/?#:@\[]*:(?!\d*(?:[/?#]|$))[^@]*@)")
_PARAMETER = re.compile(r"([?&;#])([^?&;#=]*)=([^?&;#]*)")
_SECRET_NAME = re.compile(
    r"""(?:token|secret|passw(?:or)?d|passcode|signature|credentials?|sess(?:ion)?_?id|hmac|jwt
          |(?:api|access|auth|app|feed|rss|pass|private|secret|user|license)[_-]?key(?:_?id)?
          |authorization|auth_?code|access_?code|unlocked_article_code
          |(?:^|[\W_])(?:pass|pwd?|o?auth|sig|otp))(?:\[\w*\])?$""",
    re.I | re.X,
)
# Under these names, a short value or a number says which page is meant.
_LIKELY_NAME = re.compile(r"(?:key|session|ticket|nonce|app_?id)$", re.I)
_NO_SECRET = re.compile(r".{0,5}|\d{1,9}|[\d-]{10}")
_VAGUE_NAME = re.compile(r"code|sid|k|t|tk|s|access", re.I)
_RANDOM = re.compile(r"(?=.*\d)(?=.*[a-z])[\w.~%=-]{16,}", re.I)
_IN_PATH = re.compile(r"(/(?:private|secret|token|key|auth)/)(?=[\w-]*\d)\w{12,}[\w-]*", re.I)


def without_secrets(text: str) -> str:
    """The text, with every URL in it cleaned."""
    return _URL.sub(lambda url: _cleaned(url[0]), text) if "://" in text else text


def _cleaned(url: str) -> str:
    url = _IN_PATH.sub(r"\1-", _LOGIN.sub("", url))
    cleaned = _PARAMETER.sub(lambda found: "" if _is_secret(found[2], found[3]) else found[0], url)
    if "?" in url and "?" not in cleaned:
        return cleaned.replace("&", "?", 1)
    return cleaned


def _is_secret(name: str, value: str) -> bool:
    name, value = unquote(name), unquote(value)
    if _SECRET_NAME.search(name) or (_VAGUE_NAME.fullmatch(name) and _RANDOM.fullmatch(value)):
        return True
    if _LIKELY_NAME.search(name) and not _NO_SECRET.fullmatch(value):
        return True
    # A login page is told where to go next.
    inner = (_is_secret(found[2], found[3]) for found in _PARAMETER.finditer(value))
    return bool(_LOGIN.search(value)) or any(inner)
