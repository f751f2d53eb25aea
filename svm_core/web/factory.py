"""The application factory."""

from functools import partial

from flask import Flask

from svm_core.web import assets, pages
from svm_core.web.api.dispatch import dispatch
from svm_core.web.api.refusals import refusal_response
from svm_core.web.config import ServerConfig
from svm_core.web.routes import all_endpoints
from svm_core.web.scheduling.scheduler import Scheduler
from svm_core.web.security import add_security_headers


def create_app(config: ServerConfig | None = None) -> Flask:
    """Build the app, with settings from the environment unless they are given."""
    config = config or ServerConfig()
    app = Flask(__name__, static_folder=None, template_folder=assets.PAGE_ROOT / "templates")
    app.debug = False
    app.register_error_handler(Exception, refusal_response)
    app.after_request(partial(add_security_headers, config))

    app.register_blueprint(pages.blueprint)
    app.register_blueprint(assets.blueprint)
    app.add_url_rule("/static/<path:filename>", "static", assets.static_file)

    scheduler = Scheduler(config)
    for endpoint in all_endpoints():
        view = partial(dispatch, endpoint, scheduler)
        app.add_url_rule(endpoint.path, endpoint.path, view, methods=["POST"])
    return app
