"""The routes."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi_offline import FastAPIOffline
from starlette.requests import ClientDisconnect

from ..reading import json_values
from ..reading.fields import to_document
from ..reading.options import ReadOptions
from ..running.worker import Job, process
from ..writing.json_lines import to_line
from ..writing.listing import printable
from . import schema

BODY_BYTES = 10_000_000  # about three long novels
_NAME = "the request"
_OPTION_ADVICE = re.compile(r"; [^;]* --[a-z-]+$")  # a caller has no command line


def create_app(job: Job) -> FastAPI:
    app = FastAPIOffline(
        title="spacy-quotes",
        version=version("spacy-quotes"),
        description="Who said what: quotes and their speakers in English text.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # or the page would call a public service
    )
    # The models use one core. Off the event loop, they leave `/health` able to answer.
    worker = ThreadPoolExecutor(1)

    @app.get("/health", summary="Whether the service is up")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.post(
        "/extract",
        summary="Find a document's quotes and who said them",
        description=schema.OFFSETS,
        response_model=schema.Record,
        responses=schema.refusals(BODY_BYTES),
        openapi_extra=schema.BODY,
    )
    async def extract(request: Request) -> Response:
        body = await _body(request)
        line = await asyncio.wrap_future(worker.submit(_record, job, body))
        return Response(line, media_type="application/json")

    return app


async def _body(request: Request) -> bytes:
    """A body that is too large is refused before it is read, or as soon as that shows."""
    body, declared = bytearray(), int(request.headers.get("content-length", 0))
    try:
        if declared <= BODY_BYTES:
            async for chunk in request.stream():
                body += chunk
                if len(body) > BODY_BYTES:
                    break
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut short") from None
    if max(declared, len(body)) > BODY_BYTES:
        raise HTTPException(413, f"the body is over the limit of {BODY_BYTES:,} bytes")
    return bytes(body)


def _record(job: Job, body: bytes) -> bytes:
    """It is read as a line of JSON Lines input is, whatever type the request declares."""
    try:
        fields = json_values.DECODER.decode(body.decode(json.detect_encoding(body)))
    except UnicodeDecodeError:
        raise HTTPException(400, "the body is not UTF-8") from None
    except json_values.ERRORS as error:
        raise HTTPException(400, f'{json_values.cause(error)}; send {{"text": "..."}}') from None
    item = to_document(fields, ReadOptions(), _NAME, 1)
    (record,) = process(job, [item])
    if "error" in record:
        cause = record["error"].removeprefix(f"{item.place}: ")
        raise HTTPException(422, printable(_OPTION_ADVICE.sub("", cause)))
    return to_line(record)
