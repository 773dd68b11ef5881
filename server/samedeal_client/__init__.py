"""A client for programs that play on a samedeal server."""

from samedeal_client.client import Client, sign_up
from samedeal_client.connection import Refused
from samedeal_server.games.messages import Game
from samedeal_server.races.messages import Race
from samedeal_server.tournaments.messages import Tournament

__all__ = ["Client", "Game", "Race", "Refused", "Tournament", "sign_up"]
