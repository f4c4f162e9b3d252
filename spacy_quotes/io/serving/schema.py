"""What the OpenAPI page says of requests and responses. A test holds it to the real records."""

from typing import Any, Literal

from pydantic import BaseModel, Field

OFFSETS = (
    "Offsets count the Unicode code points of the record's `text`. JavaScript counts UTF-16 units, "
    'so use `Array.from(record.text).slice(start, end).join("")`.'
)
BODY = {
    "requestBody": {
        "required": True,
        "content": {
            "application/json": {
                "schema": {
                    "type": "object",
                    "description": "As a line of JSON Lines input. Other fields go to `meta`.",
                    "required": ["text"],
                    "properties": {
                        "text": {"type": "string"},
                        "id": {"anyOf": [{"type": "string"}, {"type": "integer"}]},
                        "characters": {"type": "array", "items": {"type": "object"}},
                    },
                },
                "example": {"id": "a1", "text": '"It is not safe," Mayor Inès Calloway said.'},
            }
        },
    }
}


class Place(BaseModel):
    text: str
    start: int
    end: int


class Identity(BaseModel):
    id: int = Field(description="Of one of the `speakers` or `others`")
    name: str
    named: bool


class Candidate(BaseModel):
    id: int
    name: str
    confidence: float


class Quote(BaseModel):
    type: Literal["direct", "indirect", "mixed"]
    text: str = Field(description="The pieces, joined by a space. Set them apart for a reader.")
    spans: list[tuple[int, int]]
    cue: Place | None
    source: Place | None
    speaker: Identity | None
    confidence: float
    evidence: str
    candidates: list[Candidate]
    addressee: Identity | None


class Speaker(Identity):
    kind: Literal["person", "organization", "other"]
    aliases: list[str]
    description: str | None
    organization: str | None
    pronouns: Literal["he", "she", "they"] | None
    mentions: list[tuple[int, int]]


class Record(BaseModel):
    format: int
    id: str | int
    meta: dict[str, Any]
    quotes: list[Quote]
    speakers: list[Speaker]
    others: list[Speaker] = Field(description="Those who are only a candidate or an addressee")
    text: str


class Refusal(BaseModel):
    detail: str


def refusals(limit: int) -> dict[int | str, dict[str, Any]]:
    causes = {
        400: "The body is not JSON",
        413: f"The body is over {limit:,} bytes",
        422: "The JSON is not a document that can be read",
    }
    return {status: {"model": Refusal, "description": cause} for status, cause in causes.items()}
