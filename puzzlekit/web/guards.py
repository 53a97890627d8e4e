"""Keep other sites out, and bound what a request may send."""

import asyncio
import json
import re
from typing import Any

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from puzzlekit import limits

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class OwnPageOnly:
    """A foreign Host is a site that has pointed its name at this machine; a foreign Origin is one that calls it."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._names = app, {"localhost", "127.0.0.1", "::1", host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        app = JSONResponse({"error": refusal}, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, arrived_at = headers.get("host", "").lower(), scope["server"][0]
        if re.sub(r":[0-9]+$", "", host).strip("[]") not in {*self._names, arrived_at}:
            return "that Host is not this server; open the address that `puzzlekit play` printed"
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "that Origin is not this server, which answers only its own page"
        return None


async def json_body(request: Request) -> dict[str, Any]:
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "a request is JSON")
    body = bytearray()
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.REQUEST_BYTES:
                    raise HTTPException(413, f"that is too long: the limit is {limits.REQUEST_BYTES:,} bytes")
        document = json.loads(body)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "the request took too long to arrive") from None
    except (ValueError, RecursionError):
        raise HTTPException(400, "the request is not valid JSON") from None
    if not isinstance(document, dict):
        raise HTTPException(400, "a request is a JSON object")
    return document
