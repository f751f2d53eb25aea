"""The `svm-playground` command."""

import argparse
import sys

from flask import Flask
from pydantic import ValidationError

from svm_core.web.config import DEFAULT_PORT, ServerConfig
from svm_core.web.factory import create_app
from svm_core.web.server.startup import prepare
from svm_core.web.server.threaded import threaded_server


def main() -> None:
    """Serve the playground until interrupted."""
    config = _read_config()
    print(f"Starting SVM Playground on http://{config.address}{config.path_prefix}", flush=True)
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
    server = threaded_server(app, config.host, config.port)
    print("Ready.", flush=True)
    server.serve_forever()


def _read_config() -> ServerConfig:
    defaults = ServerConfig.model_construct()
    parser = argparse.ArgumentParser(
        description="Serve the SVM playground.", argument_default=argparse.SUPPRESS
    )
    parser.add_argument("--host", help=f"address to listen on (SVM_HOST, or {defaults.host})")
    parser.add_argument("--port", help=f"port to listen on (SVM_PORT, PORT, or {DEFAULT_PORT})")
    try:
        return ServerConfig(**vars(parser.parse_args()))
    except ValidationError as error:
        parser.error("; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors()))


if __name__ == "__main__":
    main()
