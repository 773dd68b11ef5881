"""The way to Redis, the names of all keys, and the embedded Valkey. It knows no feature."""
