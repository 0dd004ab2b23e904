"""The two pages of HTML: the form that asks for a code, and the frame around the app."""

import jinja2
from aiohttp import web

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


def page(name: str, status: int = 200, **values: object) -> web.Response:
    html = _TEMPLATES.get_template(f"{name}.html").render(values)
    return web.Response(text=html, status=status, content_type="text/html", headers=_HEADERS)
