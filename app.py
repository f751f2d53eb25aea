"""Serve the playground with `python app.py` or `gunicorn app:app`."""

from svm_core.web.factory import create_app
from svm_core.web.server.command import main

if __name__ == "__main__":
    main()
else:
    app = create_app()
