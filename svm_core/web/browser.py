"""Serves the app to a page from its own Web Worker, where there are no sockets and no threads."""

import gc
from collections.abc import Callable, Iterator
from contextlib import closing

from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response

from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app

# The processor is the user's own, and the solvers are slower without numba.
DEADLINE_SECONDS = 60

app = create_app(ServerConfig(deadline_seconds=DEADLINE_SECONDS))
# What exists by now lives for ever: spare the collector from walking it in mid-request.
gc.freeze()


def answer(
    path: str, headers: dict[str, str], body: memoryview, has_left: Callable[[], bool]
) -> Iterator[dict[str, object] | bytes]:
    """Yield a POST's status and headers, then each piece of its answer.

    Several answers may be open at once, and advance in turn. Once `has_left` says so, the work is
    abandoned at its next pause.
    """
    request = EnvironBuilder(path, method="POST", headers=headers.items(), data=bytes(body))
    environ = request.get_environ() | {"svm.has_left": has_left}
    with closing(Response.from_app(app, environ)) as response:
        yield {"status": response.status_code, "headers": dict(response.headers)}
        yield from response.iter_encoded()
