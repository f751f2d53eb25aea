"""The command, gunicorn, and sharing the processor between requests."""
