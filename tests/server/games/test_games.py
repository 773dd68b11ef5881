import asyncio
import json

import pytest

from samedeal_engine import VARIANTS, Game, Record, deck_of
from samedeal_engine.game import MAX_ACTIONS
from samedeal_server.games.store import gamelog
from samedeal_server.ids import GameRef
from samedeal_server.redis import keys
from tests.rigs.site import SEED, winning_line


@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_solo_game_is_won_by_its_moves_and_its_record_replays(site, variant):
    player = await site.player()
    game = await player.solo(variant, seed="ref-0002")
    game = await player.play(game, [game["moves"][0], "undo"])
    assert game["ranked"] is None
    await site.stock(variant)
    game = await player.play(await player.solo(variant), winning_line(variant))
    assert (game["status"], game["moves"]) == ("won", [])
    record = Record(**await player.get(f"games/{game['game']}/record"))
    assert (record.seed, record.replay().position.score) == (SEED, game["score"])


@pytest.mark.parametrize("winnable", [True, False])
async def test_a_seed_that_the_server_picked_is_secret_until_the_game_is_over(site, winnable):
    player = await site.player()
    game = await player.solo(winnable=winnable)
    assert (await player.api("GET", f"games/{game['game']}/record")).status == 403
    await player.play(game, ["resign"])
    seed = (await player.get(f"games/{game['game']}/record"))["seed"]
    assert len(bytes.fromhex(seed)) == 16
    assert game["table"]["waste"] == [deck_of(seed)[28]]


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
async def test_a_solo_player_gets_the_difficulty_asked_for(site, difficulty):
    game = await (await site.player()).solo(difficulty=difficulty)
    assert game["deal"]["difficulty"] == difficulty
    assert game["deal"]["par"] > 0


async def test_a_seed_in_any_script_gives_its_deck(site):
    seed = 'é {日本}\n"\\ 🂡'
    player = await site.player()
    game = await player.play(await player.solo(seed=seed), ["draw"])
    resumed = await (await site.tab_of(player)).ok("resume", game=game["game"])
    assert resumed == game
    assert game["table"]["waste"] == list(deck_of(seed)[28:30])


async def test_a_move_sent_twice_is_applied_once(site):
    player = await site.player()
    game = await player.daily()
    after = await player.act(game, "draw")
    assert (await player.act(game, "draw"))["code"] == "stale"
    assert await player.ok("resume", game=game["game"]) == after


@pytest.mark.parametrize("seq", [-1, 1, 2**63, -(10**30)])
async def test_any_other_seq_is_stale_and_any_id_is_repeated(site, seq):
    player = await site.player()
    request = {"type": "resign", "id": seq, "game": (await player.daily())["game"], "seq": seq}
    reply = await player.send_raw(json.dumps(request))
    assert (reply["code"], reply["id"]) == ("stale", seq)


async def test_moves_sent_ahead_of_their_replies_land_in_order(site):
    player = await site.player()
    game, line = await player.daily(), winning_line("tripeaks")
    for seq, move in enumerate(line):
        request = {"type": "move", "id": seq, "game": game["game"], "seq": seq, "move": move}
        await player.socket.send(json.dumps(request))
    replies = [await player.receive() for _ in line]
    assert [(r["id"], r["seq"]) for r in replies] == [(n, n + 1) for n in range(len(line))]


async def test_two_servers_take_turns_at_one_game(site, start_site):
    here = await site.player()
    there = await (await start_site()).tab_of(here)
    game = await here.daily()
    for number, move in enumerate(winning_line("tripeaks")):
        game = await (here, there)[number % 2].play(game, [move])
    assert game["status"] == "won"


async def test_of_two_moves_at_once_from_two_servers_one_is_stale(site, start_site):
    here = await site.player()
    there = await (await start_site()).tab_of(here)
    game = await here.daily()
    for _ in range(10):
        replies = await asyncio.gather(here.act(game, "draw"), there.act(game, "draw"))
        assert sorted(reply.get("code", "stored") for reply in replies) == ["stale", "stored"]
        game = await here.ok("resume", game=game["game"])
    assert (game["seq"], game["table"]["stock"]) == (10, 13)


async def test_stale_comes_before_illegal_even_from_an_old_cache(site):
    player = await site.player()
    game = await player.daily()
    await (await site.tab_of(player)).play(game, ["draw"])
    assert (await player.act(game, "redeal"))["code"] == "stale"


@pytest.mark.parametrize("move", ["undo", "hint", "resign", "expire", "redeal", "ZZ", "", "7H:3"])
async def test_what_is_no_legal_move_changes_nothing(site, move):
    player = await site.player()
    game = await player.play(await player.daily(), ["draw"])
    reply = await player.ask("move", game=game["game"], seq=1, move=move)
    assert reply["code"] == "illegal_move"
    assert await player.ok("resume", game=game["game"]) == game


@pytest.mark.parametrize("action", ["draw", "undo", "hint", "resign"])
async def test_a_game_that_is_over_takes_no_action(site, action):
    player = await site.player()
    game = await player.play(await player.daily(), ["draw", "resign"])
    assert (await player.act(game, action))["code"] == "illegal_move"


async def test_another_players_game_is_forbidden(site):
    owner, other = await site.player(), await site.player()
    game = await owner.daily()
    for action in ("draw", "undo", "hint", "resign", "review"):
        assert (await other.act(game, action))["code"] == "forbidden"
    for request in ("resume", "retry", "bot"):
        assert (await other.ask(request, game=game["game"]))["code"] == "forbidden"
    assert await owner.ok("resume", game=game["game"]) == game


@pytest.mark.parametrize("game", ["", "nope", "solo.AAAAAAAAAAAA", "race.222222.AAAAAAAAAAAA"])
async def test_an_unknown_game_is_not_found(site, game):
    assert (await (await site.player()).ask("resume", game=game))["code"] == "not_found"


async def test_after_the_last_allowed_action_a_game_only_takes_resigning(site, store):
    player = await site.player()
    game = await player.solo(seed="long")
    entries = (gamelog.encode("tripeaks", "draw", 0) + gamelog.encode("tripeaks", "undo", 0)) * (
        MAX_ACTIONS // 2
    )
    store.client().append(keys.game(GameRef(game["game"])), entries)
    game = await player.ok("resume", game=game["game"])
    assert game["seq"] == MAX_ACTIONS
    assert [(await player.act(game, a))["code"] for a in ("draw", "hint")] == ["forbidden"] * 2
    assert (await player.act(game, "resign"))["status"] == "resigned"


async def test_a_log_that_lost_its_end_and_grew_again_is_not_built_on(site, store):
    """As after a failover: the cache has the length of the log, but not its last move."""
    player = await site.player()
    game = await player.daily()
    key, redis = keys.game(GameRef.parse(game["game"])), store.client()
    header = redis.get(key)
    game = await player.play(game, ["draw"])
    redis.set(key, header + gamelog.encode("tripeaks", "hint", 0))
    assert (await player.play(game, ["draw"]))["table"]["stock"] == 22


@pytest.mark.parametrize("variant", [v.id for v in VARIANTS.values() if v.hides_cards])
async def test_decks_that_differ_only_in_unseen_cards_give_identical_messages(
    site, variant, monkeypatch
):
    actions = [*winning_line(variant)[:12], "undo", "undo"]
    seen = Record(variant, SEED, actions).replay()
    deck = deck_of(SEED)
    shown = json.dumps([step.position.view() for step in Record(variant, SEED, actions).steps()])
    unseen = [card for card in deck if f'"{card}"' not in shown]
    swapped = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    decks = {"one": deck, "twin": tuple(swapped.get(card, card) for card in deck)}
    assert Game.deal(variant, decks["twin"]).position != seen.position_at(0)
    monkeypatch.setitem(vars(VARIANTS[variant]), "deck_of", decks.get)

    async def messages(seed):
        player = await site.player()
        sent = [await player.solo(variant, seed=seed)]
        for action in actions:
            sent.append(await player.act(sent[-1], action))
        probes = [f"{card}{target}" for card in unseen for target in ("", ":F", ":1", "+7D")]
        sent += [await player.act(sent[len(actions)], probe) for probe in probes]
        sent += (await player.get(f"games/{sent[0]['game']}/replay"))["frames"]
        return json.dumps(sent).replace(sent[0]["game"], "")

    assert await messages("one") == await messages("twin")
