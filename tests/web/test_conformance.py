"""What must hold of every variant in the registry, in the engine, the store and the browser."""

import json
import random
import re
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import pytest

from samedeal_engine import VARIANTS, Game, deck_of
from samedeal_engine.coach import pick
from samedeal_engine.game import MAX_ACTIONS
from samedeal_engine.solver import never
from samedeal_engine.variant import FIRST_MOVE_CODE
from samedeal_server.boards.store.boards import Result, pack, unpack
from samedeal_server.games.store import gamelog
from tests.engine import layouts
from tests.web.table.predictions import along, predictions

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "web/samedeal_web/static"

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))


def winning_game(variant):
    seed, grade = pick(variant.id, map(str, range(1000)), None, never)
    return list(along(variant(deck_of(seed)), grade.line))


def random_games(variant):
    """Each game's seed, and the game after each action."""
    for seed in map(str, range(8)):
        start = Game.deal(variant.id, deck_of(seed))
        yield seed, list(layouts.wander(start, random.Random(seed), 120))


def wander(start, dice, steps):
    for _ in range(steps):
        if not (moves := start.moves()):
            return
        move = dice.choice(moves)
        yield start, move
        start = start.play(move)


def view_of(state):
    return json.loads(json.dumps(state.view()))


def fits(predicted, actual):
    """Equal, but for cards that the prediction leaves open."""
    if isinstance(predicted, dict):
        return predicted.keys() == actual.keys() and all(
            fits(predicted[key], actual[key]) for key in actual
        )
    if isinstance(predicted, list):
        return len(predicted) == len(actual) and all(map(fits, predicted, actual))
    return predicted == actual or (predicted == "?" and isinstance(actual, str))


@each_variant
def test_the_move_table_is_as_it_was_released_and_has_room(variant):
    codes, slots, fingerprint = variant.move_table
    assert len(set(codes.values())) == len(codes)
    assert set(codes.values()) <= {0, *range(FIRST_MOVE_CODE, slots)}
    assert fingerprint == sha256(repr((sorted(codes.items()), slots)).encode()).hexdigest()[:8]


@each_variant
def test_every_legal_move_survives_the_log(variant):
    moves = {move for _, games in random_games(variant) for game in games for move in game.moves()}
    moves |= {move for _, move in winning_game(variant)} | {*variant.move_table.codes}
    for action in (*moves, "undo", "hint", "resign", gamelog.EXPIRE):
        entry = gamelog.encode(variant.id, action, 1234)
        assert list(gamelog.decode(variant.id, entry)) == [(action, 1234)]


@each_variant
def test_every_score_fits_the_boards(variant):
    scores = [before.play(move).score for before, move in winning_game(variant)]
    assert 0 <= min(scores) < max(scores) <= variant.top_score
    top = Result(variant.top_score, MAX_ACTIONS, 1)
    assert unpack(int(float(pack(top)))) == top


@each_variant
def test_a_view_is_the_same_however_the_unseen_cards_lie(variant):
    def told(game):
        return game.position.view(), game.position.score, game.moves(), game.status

    for seed, games in random_games(variant):
        for last in (0, len(games) // 4, len(games) - 1):
            deck = layouts.twin_deck(deck_of(seed), games[last].seen, random.Random(seed))
            twin = Game.deal(variant.id, deck)
            for before, game in pairwise(games[: last + 1]):
                twin = twin.act(layouts.action_between(before, game))
            assert told(twin) == told(games[last])


async def test_the_browser_predicts_what_the_engine_does(visit):
    dice = random.Random(1)
    cases = []
    for variant in VARIANTS.values():
        cases += winning_game(variant)
        for number in range(12):
            cases += wander(variant(deck_of(f"predict-{number}")), dice, 120)
    assert len(cases) > 3000

    for (before, move), said in zip(cases, await predictions(visit, cases), strict=True):
        then = before.play(move)
        assert sorted(said["moves"]) == sorted(before.moves())
        assert fits(said["view"], view_of(then)), (before.view(), move)
        assert said["awaits"] == (said["view"] != view_of(then))
        assert (said["points"], said["won"]) == (then.score - before.score, then.won)
        assert set(said["next"]) <= set(then.moves())
        assert said["free"] != before.is_step(move)


async def test_the_two_registries_agree(visit):
    page = await visit("profile")
    known = await page.evaluate(
        """async () => {
          const main = document.querySelector("script[type=module]").src;
          const {VARIANTS} = await import(new URL("games/index.js", main));
          return Object.entries(VARIANTS).map(([id, {family, topScore}]) => [id, family, topScore]);
        }"""
    )
    assert known == [[v.id, v.family, v.top_score] for v in VARIANTS.values()]


def test_outside_its_folders_only_the_registries_name_a_game():
    registries = {ROOT / "engine/samedeal_engine/games/__init__.py", STATIC / "games/index.js"}
    sources = [
        path
        for folder in (ROOT / "engine", ROOT / "server", STATIC)
        for path in folder.rglob("*")
        if path.suffix in (".py", ".pxd", ".lua", ".js", ".css", ".html")
    ]
    for family in {variant.family for variant in VARIANTS.values()}:
        naming = {
            path
            for path in sources
            if family not in path.parts and re.search(family, path.read_text(), re.IGNORECASE)
        }
        assert naming == registries
