"""The page's files, and a route for each handler. A request can name only a puzzle that the server was started with."""

import json
import mimetypes
from collections.abc import Callable, Mapping
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from puzzlekit.errors import InputError, Undecided, Unsupported, nearest
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.render.vector import stylesheet
from puzzlekit.web import catalogue, handlers
from puzzlekit.web.guards import OwnPageOnly, json_body
from puzzlekit.web.requests import RequestBody
from puzzlekit.web.worker_pool import WorkerPool
from puzzlekit.worker import WorkerLost


def application(kinds: Mapping[str, type[Puzzle]], pool: WorkerPool, host: str) -> ASGIApp:
    async def worked(request: Request, function: Callable[..., Any], *args: Any) -> Response:
        try:
            # With the body read, all that is left to receive is that the browser has gone.
            return _reply(await pool.call(request.receive, function in handlers.QUICK, function, *args))
        except HTTPException:
            raise
        except (InputError, Unsupported) as error:
            raise HTTPException(400, str(error)) from None
        except Undecided as error:
            raise HTTPException(504, str(error)) from None
        except WorkerLost as error:
            raise HTTPException(504, f"the solver was stopped: {error}") from None
        except Exception as error:  # a plugin may raise anything
            raise HTTPException(500, f"a fault in puzzlekit or the plugin: {type(error).__name__}: {error}") from None

    async def gallery(request: Request) -> Response:
        await json_body(request)
        return await worked(request, catalogue.gallery, list(kinds.values()))

    async def recognise(request: Request) -> Response:
        return await worked(request, handlers.recognise, dict(kinds), RequestBody(await json_body(request)))

    async def handle(request: Request) -> Response:
        body, name = await json_body(request), request.path_params["handler"]
        if name not in handlers.HANDLERS:
            raise HTTPException(404)
        if (kind := str(body.get("kind"))[:100]) not in kinds:
            raise HTTPException(404, f"there is no puzzle called {kind!r}; {nearest(kind, kinds)}")
        return await worked(request, handlers.HANDLERS[name], kinds[kind], RequestBody(body))

    async def colours(_request: Request) -> Response:
        return Response(stylesheet(), media_type="text/css")

    async def refused(_request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        return _reply({"error": error.detail}, error.status_code)

    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text, which no browser runs
    routes = [
        Route("/api/gallery", gallery, methods=["POST"]),
        Route("/api/recognise", recognise, methods=["POST"]),
        Route("/api/{handler}", handle, methods=["POST"]),
        Route("/scene.css", colours),
        Mount("/", StaticFiles(directory=catalogue.PAGE, html=True)),
    ]
    return OwnPageOnly(Starlette(routes=routes, exception_handlers={HTTPException: refused}), host)


def _reply(document: object, status: int = 200) -> Response:
    # In ASCII, since pasted text may hold half of a surrogate pair, which UTF-8 cannot.
    return Response(json.dumps(document), status, media_type="application/json")
