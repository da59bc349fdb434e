"""The page's files. They are read once, so a request can name nothing else on the disk."""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, Final, NamedTuple

from litestar import Request, Response, route
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

from api.http.conditional import etag, gzipped, is_current, takes_gzip
from projections.game import AnyGame

FOLDER: Final = Path(__file__).parents[1] / "web"
_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_MEDIA_TYPES: Final = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_PAGES: Final = {"index.html": "/", "docs/index.html": "/docs"}


class _File(NamedTuple):
    content: bytes
    gzipped: bytes
    media_type: str
    headers: dict[str, str]


def _address(path: Path) -> str:
    name = path.relative_to(FOLDER).as_posix()
    return _PAGES.get(name, f"/web/{name}")


def _policy(html: bytes) -> str:
    """An import map cannot be a file of its own, so the policy allows it by its hash."""
    found = re.search(rb'<script type="importmap">(.*?)</script>', html)
    if not found:
        return _POLICY
    digest = b64encode(sha256(found[1]).digest()).decode()
    return f"{_POLICY}; script-src-elem 'self' 'sha256-{digest}'"


def script_address(game: AnyGame) -> str:
    return f"web/plugins/{game.rules.id}.js"


def _file(content: bytes, suffix: str) -> _File:
    headers = {
        "Content-Security-Policy": _policy(content if suffix == ".html" else b""),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "ETag": etag(content),
        "Vary": "Accept-Encoding",
    }
    return _File(content, gzipped(content), _MEDIA_TYPES[suffix], headers)


def page_files(games: Iterable[AnyGame]) -> HTTPRouteHandler:
    files = {
        _address(path): _file(path.read_bytes(), path.suffix)
        for path in FOLDER.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }
    files |= {f"/{script_address(g)}": _file(g.script.encode(), ".js") for g in games if g.script}

    async def handle(request: Request[Any, Any, Any]) -> Response[bytes]:
        file = files.get(request.scope["path"])
        if file is None:
            raise NotFoundException
        if request.scope["raw_path"].endswith(b"/docs/"):
            # The viewer names its files from its own address, so that it works under any prefix.
            return Response(b"", status_code=308, headers={"Location": "../docs"})
        if is_current(request, file.headers["ETag"]):
            return Response(b"", status_code=304, headers=file.headers)
        if takes_gzip(request):
            headers = file.headers | {"Content-Encoding": "gzip"}
            return Response(file.gzipped, media_type=file.media_type, headers=headers)
        return Response(file.content, media_type=file.media_type, headers=file.headers)

    return route([*_PAGES.values(), "/web/{name:path}"], http_method=["GET", "HEAD"])(handle)
