"""Whether the store's disk has room."""

import errno
import os
import tempfile
from pathlib import Path

from samedeal_server.redis.embedded.binary import EmbeddedError

LEAST_ROOM_BYTES = 256 << 10
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


def is_full(folder: Path) -> bool:
    """Found by writing, since the free space that a disk reports knows no quotas."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(LEAST_ROOM_BYTES))
    except OSError as error:
        return error.errno in _NO_ROOM
    return False


def no_room(data_dir: Path) -> EmbeddedError:
    return EmbeddedError(f"The disk that holds {data_dir} is full; make room on it.")


def unusable(data_dir: Path, error: OSError) -> EmbeddedError:
    if error.errno in _NO_ROOM:
        return no_room(data_dir)
    return EmbeddedError(f"The data folder {data_dir} cannot be used: {error.strerror}.")
