"""Headers that confine the page to its own server."""

from flask import Response, request

from svm_core.web.config import ServerConfig

# Plotly writes inline styles, and exports images through data: and blob: addresses.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)


def add_security_headers(config: ServerConfig, framed_page: bool, response: Response) -> Response:
    """Only the embed view may be framed, unless `framed_page`."""
    policy = _POLICY
    if request.endpoint != "pages.embed" and not framed_page:
        policy += "; frame-ancestors 'none'"
    elif config.frame_ancestors != "*":
        # Saying nothing allows more than `*` does: slides opened from a file, for one.
        policy += f"; frame-ancestors {config.frame_ancestors}"
    response.headers["Content-Security-Policy"] = policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
