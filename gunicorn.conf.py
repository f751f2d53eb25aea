"""Read by `gunicorn app:app`. Change the settings through the `SVM_*` environment variables."""

from svm_core.web.config import ServerConfig
from svm_core.web.server.gunicorn_server import gunicorn_options

globals().update(gunicorn_options(ServerConfig()))
