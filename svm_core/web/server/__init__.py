"""Running the app in a real server: the command and gunicorn."""
