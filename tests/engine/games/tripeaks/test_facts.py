from samedeal_engine.cards import BIT
from samedeal_engine.games.tripeaks.facts import facts
from tests.engine.coach.games import strayed
from tests.engine.layouts import last_cards


def said(position, move):
    return {fact.kind: fact.count for fact in facts(position, [move])}


def longest_run(position, shown):
    cards = [move for move in position.moves() if BIT.get(move, 0) & shown]
    return max((1 + longest_run(position.play(card), shown) for card in cards), default=0)


def test_a_run_is_counted_the_longest_way():
    position = last_cards("5C 6C 4D", "4C")
    assert said(position, "5C") == {"peak": 0, "run": 2}
    assert said(last_cards("5C 6C 7C", "4C"), "5C") == {"peak": 0, "run": 3}


def test_a_draw_is_forced_only_if_nothing_fits():
    assert said(last_cards("5C 6C 7C", "JD", "JH"), "draw") == {"no_play": 0}
    assert said(last_cards("5C 6C 7C", "4C", "JH"), "draw") == {"waits": 0}


def test_the_facts_of_a_card_are_what_playing_it_does_and_count_no_hidden_card_in_a_run():
    kinds = set()
    for seed in map(str, range(20)):
        for position in (game.position for game in strayed("tripeaks", seed, 70)):
            for card in set(position.moves()) - {"draw"}:
                then, true = position.play(card), {}
                if turned := (then.shown ^ position.shown).bit_count():
                    true["turns"] = turned
                if then.score - position.score > then.streak:
                    true["peak"] = 0
                if onward := longest_run(then, position.shown):
                    true["run"] = 1 + onward
                assert said(position, card) == (true or {"takes": 0})
                kinds.update(said(position, card))
    assert kinds == {"turns", "peak", "run", "takes"}
