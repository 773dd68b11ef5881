"""Solitaire rules, games and records. Pure: no I/O, no clock."""

from samedeal_engine.cards import commitment_of, deck_of
from samedeal_engine.game import Game, Ranked
from samedeal_engine.games import VARIANTS
from samedeal_engine.position import IllegalMove
from samedeal_engine.record import Record

__all__ = ["VARIANTS", "Game", "IllegalMove", "Ranked", "Record", "commitment_of", "deck_of"]
