"""The HTTP server: schemas, routes and scheduling. It holds no mathematics and keeps no state."""
