"""HTTP, the socket and its pushes. It knows no feature: each one adds its own routes."""
