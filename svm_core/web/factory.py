"""The application factory."""

from functools import partial

from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from svm_core.web import assets, pages
from svm_core.web.api.dispatch import dispatch
from svm_core.web.api.refusals import refusal_response
from svm_core.web.config import ServerConfig
from svm_core.web.routes import all_endpoints
from svm_core.web.scheduling.scheduler import Scheduler
from svm_core.web.security import add_security_headers


def create_app(config: ServerConfig | None = None, *, framed_page: bool = False) -> Flask:
    """Build the app, with settings from the environment unless they are given.

    With `framed_page` the whole page may be framed, as the embed view always may.
    """
    config = config or ServerConfig()
    app = Flask(__name__, static_folder=None, template_folder=assets.PAGE_ROOT / "templates")
    app.debug = False
    app.register_error_handler(Exception, refusal_response)
    app.after_request(partial(add_security_headers, config, framed_page))

    app.register_blueprint(pages.blueprint)
    app.register_blueprint(assets.blueprint)
    app.add_url_rule("/static/<path:filename>", "static", assets.static_file)

    scheduler = app.extensions["scheduler"] = Scheduler(config)
    for endpoint in all_endpoints():
        view = partial(dispatch, endpoint, scheduler)
        app.add_url_rule(endpoint.path, endpoint.path, view, methods=["POST"])
    if config.path_prefix:
        # At the root too: a proxy may strip the prefix, and a health check knows nothing of it.
        mounted = DispatcherMiddleware(app.wsgi_app, {config.path_prefix: app.wsgi_app})
        app.wsgi_app = mounted  # type: ignore[method-assign]
    return app
