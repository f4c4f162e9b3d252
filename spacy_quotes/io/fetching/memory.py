"""What one run learns about servers and hands on to the next, in a hidden file by its output."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ..writing.files import hidden_path, replacing


@dataclass
class Memory:
    """Hosts and URLs are kept as hashes. Losing it costs only a download."""

    closed_until: dict[str, float] = field(default_factory=dict)  # by host
    # By URL, the headers that ask whether it has changed since it was read without a failure.
    conditions: dict[str, dict[str, str]] = field(default_factory=dict)
    misses: dict[str, int] = field(default_factory=dict)  # by link, the runs that it has failed in


@contextmanager
def remembering(output: Path, *, resume: bool) -> Iterator[Memory]:
    """Conditions hold only for the output as a whole run left it."""
    memory = Memory()
    with suppress(OSError, ValueError, KeyError, TypeError):
        saved = json.loads(_path(output).read_bytes())
        memory.closed_until |= saved["closed_until"]
        if resume and saved["output"] == _state(output):
            memory.conditions |= saved["conditions"]
            memory.misses |= saved["misses"]
    try:
        yield memory
    except BaseException:
        memory.conditions.clear()
        raise
    finally:
        with suppress(OSError):
            _save(memory, output)


def _save(memory: Memory, output: Path) -> None:
    memory.closed_until = {host: at for host, at in memory.closed_until.items() if at > time.time()}
    if not any(asdict(memory).values()):
        _path(output).unlink(missing_ok=True)
        return
    with replacing(_path(output)) as file:
        file.write(json.dumps(asdict(memory) | {"output": _state(output)}).encode())


def _path(output: Path) -> Path:
    return hidden_path(output, "fetched")


def _state(output: Path) -> list[int]:
    return [output.stat().st_size, output.stat().st_mtime_ns] if output.exists() else []
