"""Serve the playground with `python app.py` or `gunicorn app:app`."""

from svm_core.web.command import main
from svm_core.web.factory import create_app

if __name__ == "__main__":
    main()
else:
    app = create_app()
