"""The page's files. They are read once, so a request can name nothing else on the disk."""

from hashlib import sha256
from pathlib import Path
from typing import Any, Final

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


def page_files() -> list[HTTPRouteHandler]:
    return [_file(path) for path in sorted(FOLDER.rglob("*")) if path.suffix in _MEDIA_TYPES]


def _file(path: Path) -> HTTPRouteHandler:
    name, content = path.relative_to(FOLDER).as_posix(), path.read_bytes()
    headers = {
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "ETag": f'"{sha256(content).hexdigest()[:20]}"',
    }

    async def handle(request: Request[Any, Any, Any]) -> Response[bytes]:
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(b"", status_code=304, headers=headers)
        return Response(content, media_type=_MEDIA_TYPES[path.suffix], headers=headers)

    return route(_PAGES.get(name, f"/web/{name}"), http_method="GET")(handle)
