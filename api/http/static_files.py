"""The page's files. They are read once, so a request can name nothing else on the disk."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, Final, NamedTuple

from litestar import Request, Response, route
from litestar.handlers import HTTPRouteHandler

FOLDER: Final = Path(__file__).parents[1] / "web"
POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_MEDIA_TYPES: Final = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_PAGES: Final = {"index.html": "/", "docs/index.html": "/docs"}


class _File(NamedTuple):
    content: bytes
    media_type: str
    headers: dict[str, str]


def _address(path: Path) -> str:
    name = path.relative_to(FOLDER).as_posix()
    return _PAGES.get(name, f"/web/{name}")


def _read(path: Path) -> _File:
    content = path.read_bytes()
    headers = {
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "ETag": f'"{sha256(content).hexdigest()[:20]}"',
    }
    return _File(content, _MEDIA_TYPES[path.suffix], headers)


def is_current(if_none_match: Iterable[str], etag: str) -> bool:
    """A proxy that compresses makes a tag weak, and a cache may list several."""
    tags = {tag.strip().removeprefix("W/") for line in if_none_match for tag in line.split(",")}
    return not tags.isdisjoint(("*", etag))


def page_files() -> HTTPRouteHandler:
    files = {
        _address(path): _read(path) for path in FOLDER.rglob("*") if path.suffix in _MEDIA_TYPES
    }

    async def handle(request: Request[Any, Any, Any]) -> Response[bytes]:
        file = files[request.scope["path"]]
        if request.scope["raw_path"].endswith(b"/docs/"):
            # The viewer names its files from its own address, so that it works under any prefix.
            return Response(b"", status_code=308, headers={"Location": "../docs"})
        if is_current(request.headers.getall("if-none-match", []), file.headers["ETag"]):
            return Response(b"", status_code=304, headers=file.headers)
        return Response(file.content, media_type=file.media_type, headers=file.headers)

    return route(list(files), http_method=["GET", "HEAD"])(handle)
