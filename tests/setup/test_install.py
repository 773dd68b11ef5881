"""Each way to install the project, from what is committed, into an empty environment."""

import re
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from samedeal_server.redis.embedded import conda
from tests.rigs.client import Client, http
from tests.rigs.command import environment, output_of
from tests.rigs.serve import Server
from tests.rigs.site import SEED, winning_line

pytestmark = [pytest.mark.setup, pytest.mark.timeout(900)]

ROOT = Path(__file__).parents[2]
NOT_COMPILED = "the solver is not compiled"


@pytest.fixture(autouse=True)
def compile_quickly(monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")


@pytest.fixture(autouse=True)
def import_only_what_is_installed(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture
def clone(tmp_path):
    output_of("git", "clone", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


@pytest.fixture
def programs(tmp_path):
    output_of(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv" / "bin"


async def first_run(tmp_path, *program):
    """Wins a game on a server run from an empty folder by a new user. Returns what it said."""
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    env = environment(XDG_DATA_HOME=tmp_path / "data", XDG_CACHE_HOME=tmp_path / "cache")
    async with Server(tmp_path, program=program, cwd=elsewhere, env=env) as server:
        page = await http("GET", server.url)
        script = re.search(r'<script[^>]* src="([^"]+)"', page.body)[1]
        assert (await http("GET", f"{server.url}/{script}")).status == 200
        player = await Client.new(server.url)
        game = await player.play(await player.solo(seed=SEED), winning_line("tripeaks"))
        assert game["status"] == "won"
        await player.close()
        assert await server.terminate() == 0
    assert "Fetching Valkey" in server.log
    assert (tmp_path / "data" / "samedeal").is_dir()
    assert list(elsewhere.iterdir()) == []
    return server.log


async def check_commands(tmp_path, samedeal):
    """A game, and then the commands that lean on other libraries."""
    assert NOT_COMPILED not in await first_run(tmp_path, samedeal)
    used, new = ("--data-dir", tmp_path / "data" / "samedeal"), ("--data-dir", tmp_path / "new")
    assert "--difficulty" in output_of(samedeal, "daily", "replace", "--help")
    assert "winnable" in output_of(samedeal, "solve", "klondike-relaxed", SEED, "--jobs", 2)
    output_of(samedeal, "backup", tmp_path / "backup", *used)
    output_of(samedeal, "restore", tmp_path / "backup", *new)
    assert "tripeaks" in output_of(samedeal, "daily", "list", *new)


async def test_the_newest_python_builds_a_whole_wheel_from_the_source_archive(tmp_path, clone):
    conda.install(tmp_path / "python", "python", "pip")
    programs = tmp_path / "python" / "bin"
    output_of(programs / "python", "-m", "pip", "install", "build")
    output_of(programs / "python", "-m", "build", clone)
    [wheel] = clone.glob("dist/*.whl")
    sources = output_of("git", "ls-files", "*/samedeal_*/*", cwd=clone).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        assert {path.partition("/")[2] for path in sources} - set(archive.namelist()) == set()
    output_of(programs / "python", "-m", "pip", "install", wheel)
    await check_commands(tmp_path, programs / "samedeal")


async def test_an_install_from_git_with_no_compiler_serves_and_says_so(tmp_path, programs):
    no_compiler = environment(CC=tmp_path / "missing")
    source = f"git+{ROOT.as_uri()}"
    output_of(programs / "pip", "install", source, env=no_compiler)
    assert NOT_COMPILED in await first_run(tmp_path, programs / "samedeal")


def test_the_solver_works_if_only_some_of_it_compiles(tmp_path, clone, programs):
    compiler = tmp_path / "cc"
    compiler.write_text('#!/bin/sh\ncase "$*" in *choices.c*) exit 1; esac\nexec cc "$@"\n')
    compiler.chmod(0o755)
    install = (programs / "pip", "install", "--no-deps", clone, "cython", "typing-extensions")
    output_of(*install, env=environment(CC=compiler))
    program = (
        "from samedeal_engine import VARIANTS, deck_of, solver;"
        f"deals = [deal(deck_of({SEED!r})) for deal in VARIANTS.values()];"
        "print(solver.COMPILED, *(solver.solve(deal).verdict for deal in deals[:2]))"
    )
    assert output_of(programs / "python", "-c", program) == "False winnable winnable\n"


async def test_the_lowest_versions_that_we_allow_build_and_serve(tmp_path, clone, programs):
    project = tomllib.loads((clone / "pyproject.toml").read_text())
    bounds = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    assert [bound for bound in bounds if ">=" not in bound] == []
    output_of(programs / "pip", "install", *(bound.replace(">=", "==") for bound in bounds))
    output_of(programs / "pip", "install", "--no-build-isolation", "--no-index", clone)
    await check_commands(tmp_path, programs / "samedeal")


async def test_the_launcher_serves_from_a_fresh_clone_and_then_needs_no_network(tmp_path, clone):
    launcher = (sys.executable, clone / "run.py")
    assert NOT_COMPILED not in await first_run(tmp_path, *launcher)
    offline = environment(PIP_NO_INDEX=1)
    assert "serve" in output_of(*launcher, "--help", env=offline)
    assert output_of("git", "status", "--porcelain", cwd=clone) == ""
