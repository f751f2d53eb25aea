"""Serve the playground with `python app.py` or `gunicorn app:app`."""

from svm_core.web.factory import create_app

app = create_app()

if __name__ == "__main__":
    app.run()
