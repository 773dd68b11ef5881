"""The keeper's watch over one running Valkey and its files."""

import socket
import time
from contextlib import suppress
from pathlib import Path

from samedeal_server.redis.embedded import manifest, witness
from samedeal_server.redis.embedded.manifest import FILES, Part
from samedeal_server.redis.embedded.witness import Seen

SOCKET = "valkey.sock"
ANSWER_SECONDS = 1
SYNC_SECONDS = 1
HARM_SECONDS = 1  # files look harmed for an instant at the end of every rewrite
REWRITE_SECONDS = 30  # between two attempts to write harmed files again


class Watch:
    def __init__(self, folder: Path) -> None:
        self.has_answered = False
        self._folder = folder
        self._files = folder / FILES
        self._witness = witness.read(folder) or {}
        self._inodes: dict[Part, int] = {}
        self._connection: socket.socket | None = None  # kept, so that it outlasts the socket's file
        self._rewrite_at: float | None = None
        self._synced_at = 0.0
        self._is_synced = True

    @property
    def is_cut_off(self) -> bool:
        """The socket's file is gone, and a restart would lose nothing."""
        is_safe = self.has_answered and self._rewrite_at is None
        return is_safe and not (self._folder / SOCKET).is_socket()

    def look(self) -> None:
        """Brings the witness up to date, or has Valkey replace files that were harmed under it."""
        self.has_answered = self.has_answered or self._ask("PING") == b"+PONG"
        if not self.has_answered:
            return
        with suppress(OSError):  # the disk is full, or a rewrite has ended; the next look will do
            if (sizes := self._sizes()) is None:
                self._rewrite()
            else:
                self._rewrite_at = None
                self._note(sizes)

    def close(self) -> None:
        self._hang_up()
        if not self._is_synced:
            with suppress(OSError):
                witness.write(self._folder, self._witness, sync=True)

    def _sizes(self) -> dict[Part, int] | None:
        """None if a file has gone, shrunk or been replaced."""
        parts = manifest.listed(self._files)
        if parts is None or not (due := witness.still_due(self._witness, parts)).keys() <= {*parts}:
            return None
        sizes = {}
        for part in parts:
            try:
                found = (self._files / part.name).stat()
            except FileNotFoundError:
                return None
            is_replaced = self._inodes.setdefault(part, found.st_ino) != found.st_ino
            if is_replaced or found.st_size < due.get(part, Seen()).size:
                return None
            sizes[part] = found.st_size
        return sizes

    def _note(self, sizes: dict[Part, int]) -> None:
        has_grown = sizes != {part: seen.size for part, seen in self._witness.items()}
        # Valkey syncs a write before it answers anyone, and exits if it cannot. So an answer proves
        # that the sizes read before it will last.
        if has_grown and self._ask("PING") == b"+PONG":
            self._witness = {
                part: self._witness.get(part, Seen()).extended(self._files / part.name, size)
                for part, size in sizes.items()
            }
        elif self._is_synced and witness.path_of(self._folder).exists():
            return
        sync = time.monotonic() - self._synced_at > SYNC_SECONDS
        self._is_synced = False
        witness.write(self._folder, self._witness, sync)
        if sync:
            self._synced_at, self._is_synced = time.monotonic(), True

    def _rewrite(self) -> None:
        """Valkey still has everything in memory."""
        if self._rewrite_at is None:
            self._rewrite_at = time.monotonic() + HARM_SECONDS
        elif time.monotonic() > self._rewrite_at:
            self._rewrite_at = time.monotonic() + REWRITE_SECONDS
            self._files.mkdir(exist_ok=True)
            self._ask("BGREWRITEAOF")
            print("The files were harmed while in use, so Valkey writes them again.", flush=True)

    def _ask(self, command: str) -> bytes:
        try:
            if self._connection is None:
                self._connection = socket.socket(socket.AF_UNIX)
                self._connection.settimeout(ANSWER_SECONDS)
                self._connection.connect(str(self._folder / SOCKET))
            self._connection.sendall(f"{command}\r\n".encode())
            return self._connection.recv(256).strip()
        except OSError:
            self._hang_up()  # or a late answer would be taken for the next one
            return b""

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
