"""The computer player of Klondike."""

from samedeal_engine.games.klondike.player.player import KlondikePlayer

__all__ = ["KlondikePlayer"]
