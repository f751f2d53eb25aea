"""The `svm-playground` command."""

import argparse
import logging
import sys

from flask import Flask
from pydantic import ValidationError
from werkzeug.serving import make_server

from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app
from svm_core.web.server.startup import prepare


def main() -> None:
    """Serve the playground until interrupted."""
    config = _read_config()
    print(f"Starting SVM Playground on http://{config.address}", flush=True)
    print("The first start compiles the solvers, which takes a little while.", flush=True)
    app = create_app(config)
    # gunicorn does not run on Windows, and forking after BLAS has started is unsafe on macOS.
    if sys.platform == "linux":
        from svm_core.web.server.gunicorn_server import GunicornServer

        GunicornServer(app, config).run()
    else:
        serve_in_threads(app, config)


def serve_in_threads(app: Flask, config: ServerConfig) -> None:
    """Serve from this one process, which is enough for one user."""
    prepare()
    # Even its errors quote what the client sent. The app logs its own faults.
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)
    server = make_server(config.host, config.port, app, threaded=True)
    print("Ready.", flush=True)
    server.serve_forever()


def _read_config() -> ServerConfig:
    defaults = ServerConfig.model_construct()
    parser = argparse.ArgumentParser(
        description="Serve the SVM playground.", argument_default=argparse.SUPPRESS
    )
    parser.add_argument("--host", help=f"address to listen on (SVM_HOST, or {defaults.host})")
    parser.add_argument("--port", help=f"port to listen on (SVM_PORT, or {defaults.port})")
    try:
        return ServerConfig(**vars(parser.parse_args()))
    except ValidationError as error:
        parser.error("; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors()))


if __name__ == "__main__":
    main()
