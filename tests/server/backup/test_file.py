import bz2
import codecs
import gzip
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from samedeal_server import limits
from samedeal_server.backup import file, source
from samedeal_server.backup.file import LINE_VALUES, Piece, reading, writing

PIECES = [
    Piece("sd:a", "string", 1803859200000, True, ['Zoé\n"\x00\u2028']),
    Piece("sd:b", "zset", None, True, ["a", "inf"]),
]


def read(path):
    with reading(path) as reader:
        return list(reader.pieces())


@pytest.fixture
def path(tmp_path):
    with writing(tmp_path / "backup", 7, 1) as write:
        write(PIECES)
    return tmp_path / "backup"


def test_a_file_reads_back_and_is_its_owners_alone(path):
    assert read(path) == PIECES
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_file_cut_anywhere_is_refused(path):
    whole = path.read_bytes()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        with pytest.raises(ValueError, match=r"cut off or damaged|not a samedeal backup"):
            read(path)


def test_a_changed_byte_is_refused(path):
    whole = path.read_bytes()
    for place in range(10, len(whole)):  # past gzip's own date and system, which hold nothing
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        with pytest.raises(ValueError, match=r"cut off or damaged|not a samedeal backup"):
            read(path)


@pytest.mark.parametrize("kept", [(0, 1, 2), (0, 1, 3), (0, 2, 1, 3), (0, 1, 2, 3, 1)])
def test_lines_lost_moved_or_added_inside_a_sound_gzip_are_refused(path, kept):
    lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    path.write_bytes(gzip.compress(b"".join(lines[n] for n in kept)))
    with pytest.raises(ValueError, match="cut off or damaged"):
        read(path)


def test_no_file_can_write_outside_our_keys(path):
    with writing(path, 7, 1) as write:
        write([Piece("other", "string", None, True, ["x"])])
    with pytest.raises(ValueError, match="damaged"):
        read(path)


@pytest.mark.parametrize("fields", ['"format":99', '"format":"9b","taken_ms":"noon","new":[{}]'])
def test_a_newer_file_is_refused_by_name(path, fields):
    header = f'{{"samedeal":"backup","release":"2.0.1",{fields}}}\n'
    path.write_bytes(gzip.compress(header.encode()))
    with pytest.raises(ValueError, match=r"written by samedeal 2\.0\.1"):
        read(path)


def test_a_backup_that_fails_leaves_the_last_one_and_no_litter(path):
    with pytest.raises(KeyboardInterrupt), writing(path, 8, 1) as write:
        write(PIECES[:1])
        raise KeyboardInterrupt
    assert read(path) == PIECES
    assert list(path.parent.iterdir()) == [path]


def test_a_path_that_cannot_hold_a_file_is_named(tmp_path):
    for path, cause in [(tmp_path, "is a folder"), (tmp_path / "no/file", "No such file")]:
        with pytest.raises(ValueError, match=cause), writing(path, 7, 1):
            pass
        with pytest.raises(ValueError, match=cause):
            read(path)


@pytest.mark.parametrize(
    "on_its_way",
    [
        gzip.decompress,
        gzip.compress,
        lambda data: gzip.decompress(data).rstrip(),
        lambda data: codecs.BOM_UTF8 + gzip.decompress(data).replace(b"\n", b"\r\n") + b"\r\n",
    ],
)
def test_a_file_that_was_unpacked_or_packed_again_reads_the_same(path, on_its_way):
    path.write_bytes(on_its_way(path.read_bytes()))
    assert read(path) == PIECES


def test_an_unpacked_file_cut_anywhere_is_refused(path):
    whole = gzip.decompress(path.read_bytes()).rstrip()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        with pytest.raises(ValueError, match=r"cut off or damaged|not a samedeal backup"):
            read(path)


def test_another_kind_of_archive_is_named(path):
    path.write_bytes(bz2.compress(path.read_bytes()))
    with pytest.raises(ValueError, match="is a bzip2 archive; unpack"):
        read(path)


def test_a_backup_goes_through_a_named_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor(1) as thread:
        pieces = thread.submit(read, tmp_path / "pipe")
        with writing(tmp_path / "pipe", 7, 1) as write:
            write(PIECES)
    assert pieces.result() == PIECES


def test_a_full_admin_log_fits_in_a_line(path):
    entry = f'[1803859200000, "", "daily.set", "a\\\\", "{"a" * 64}", "{"b" * 64}"]'
    log = Piece("sd:admin:log", "list", None, True, [entry] * limits.LOG_ENTRIES)
    with writing(path, 7, 1) as write:
        write([log])
    assert read(path) == [log]


def test_a_piece_too_large_to_read_is_not_written(path):
    with pytest.raises(ValueError, match="sd:a is too large"), writing(path, 7, 1) as write:
        write([Piece("sd:a", "list", None, True, [""] * LINE_VALUES)])


@pytest.mark.parametrize(("kind", "values"), [("string", []), ("hash", ["a"]), ("zset", ["a"])])
def test_a_piece_that_the_store_would_refuse_is_found_first(path, kind, values):
    with writing(path, 7, 1) as write:
        write([Piece("sd:a", kind, None, True, values)])
    with pytest.raises(ValueError, match="damaged"):
        read(path)


@pytest.mark.parametrize(("count", "size"), [(1, 5_000_000), (1000, 1)])
def test_a_file_that_unpacks_too_far_is_read_only_once_unpacked(path, monkeypatch, count, size):
    monkeypatch.setattr(file, "SPARE_PIECES", 0)
    monkeypatch.setattr(source, "TEXT_SPARE_BYTES", 0)
    pieces = [Piece("sd:a", "string", None, True, ["a" * size])] * count
    with writing(path, 7, 1) as write:
        write(pieces)
    with pytest.raises(ValueError, match="unpack it with gunzip"):
        read(path)
    path.write_bytes(gzip.decompress(path.read_bytes()))
    assert read(path) == pieces
