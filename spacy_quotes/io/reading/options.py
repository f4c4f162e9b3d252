"""What the user can say about the inputs."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ReadOptions:
    input_format: str | None = None
    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    allow_private: bool = False
