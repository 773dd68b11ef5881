"""The store that needs no set-up: a real Valkey, shared by every process that uses one folder."""

from samedeal_server.redis.embedded.binary import EmbeddedError, find_binary
from samedeal_server.redis.embedded.lease import Embedded

__all__ = ["Embedded", "EmbeddedError", "find_binary"]
