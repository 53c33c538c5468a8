"""The request that makes a PDF or a video of what the browser has drawn. A worker does it, under its limits."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from plaviz.errors import InputError
from plaviz.ui.session.memory import find_visitor
from plaviz.ui.work.job import Job

_MAX_MEGABYTES = 60
_SECONDS_BETWEEN_LOOKS = 0.05
_TYPES = {"pdf": "application/pdf", "mp4": "video/mp4"}


async def answer(request: Request) -> Response:
    kind, length = request.query_params.get("format", ""), request.headers.get("content-length", "")
    if kind not in _TYPES or not length.isdecimal() or not find_visitor(request.query_params.get("visitor", "")):
        return Response(status_code=400)
    if int(length) > _MAX_MEGABYTES * 2**20:
        return PlainTextResponse(f"It is past the limit of {_MAX_MEGABYTES} MB. Save a part, or fewer updates.", 422)
    job = await asyncio.to_thread(Job, partial(_convert, kind, await request.body()))
    try:
        while not job.ends_within(0):
            if await request.is_disconnected():
                return Response(status_code=400)
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        return Response(job.attempt().result(), media_type=_TYPES[kind])
    except InputError as error:
        return PlainTextResponse(str(error), 422)
    finally:
        job.leave()


def _convert(kind: str, content: bytes) -> bytes:
    from plaviz.export import pictures  # its libraries are large, and few visitors need them

    return pictures.as_pdf(content) if kind == "pdf" else pictures.as_video(content)
