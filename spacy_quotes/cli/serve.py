"""`spacy-quotes serve`: the pipeline behind HTTP."""

from typing import Annotated

from typer import Option

from ..io.errors import UsageError
from ..io.running.worker import Job, prepare
from . import options
from .exits import explaining_errors
from .progress import showing_warnings


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Listen here. Anyone who can reach it may use it.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="Listen on this port.")] = 8000,
    pipeline: options.Pipeline = None,
) -> None:
    """Answer POST /extract with a document's record. The API's docs are at /docs."""
    with explaining_errors(None, can_resume=False), showing_warnings():
        if not host:  # a shell variable that is not set would mean every address
            raise UsageError("--host is empty; leave it out to listen on 127.0.0.1")
        try:
            import uvicorn

            from ..io.serving.app import create_app
        except ModuleNotFoundError as error:
            raise UsageError(
                f'serve needs {error.name}. Install it with: pip install "spacy-quotes[serve]"'
            ) from None
        job = Job(options.pipeline_path(pipeline))
        prepare(job)
        uvicorn.run(create_app(job), host=host, port=port)
