"""The names of players, races, tournaments, dailies and games."""

import datetime as dt
import re
import secrets
from contextlib import suppress
from hashlib import sha256
from string import ascii_letters, digits
from typing import Literal, NamedTuple

from samedeal_engine import VARIANTS
from samedeal_engine.variant import LEVELS, Level

PlayerId = str
RaceId = str
TournamentId = str
GameId = str
ModeName = Literal["solo", "daily", "race", "tournament"]

COMMAND_LINE: PlayerId = ""  # who did something, when it was no admin

# A bot has no account. Its id has the shape of a player's, so that its games' ids do.
BOTS: dict[PlayerId, Level] = {f"{level}Bot".ljust(12, "0"): level for level in LEVELS}

# No letters or digits that are easily taken for each other.
READABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"

_ID = "[A-Za-z0-9]{12}"
_GAME = re.compile(
    rf"solo\.{_ID}"
    rf"|race\.(?P<race>[{READABLE}]{{6}})\.{_ID}"
    rf"|tournament\.(?P<tournament>[{READABLE}]{{8}})\.(?P<round>[1-9][0-9]?)\.{_ID}"
    rf"|(?P<variant>{'|'.join(VARIANTS)})\.(?P<date>[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})\.{_ID}(\.{_ID})?"
)


def random_text(length: int, alphabet: str = ascii_letters + digits) -> str:
    number = secrets.randbelow(len(alphabet) ** length)
    return "".join(alphabet[number // len(alphabet) ** n % len(alphabet)] for n in range(length))


def new_id() -> str:
    return random_text(12)


def bot_of(level: str) -> PlayerId:
    return next(bot for bot in BOTS if BOTS[bot] == level)


def is_id(text: str) -> bool:
    return re.fullmatch(_ID, text) is not None


def new_race_id() -> RaceId:
    return random_text(6, READABLE)


def new_tournament_id() -> TournamentId:
    return random_text(8, READABLE)


def parse_race_id(text: str) -> RaceId | None:
    return _parse_code(text, 6)


def parse_tournament_id(text: str) -> TournamentId | None:
    return _parse_code(text, 8)


def _parse_code(text: str, length: int) -> str | None:
    code = text.strip().upper()
    return code if re.fullmatch(f"[{READABLE}]{{{length}}}", code) else None


def parse_date(text: str) -> dt.date | Literal["today"]:
    if text == "today":
        return "today"
    with suppress(ValueError):
        if re.fullmatch("[12][0-9]{3}-[0-9]{2}-[0-9]{2}", text):
            return dt.date.fromisoformat(text)
    raise ValueError(f"{text[:40]!r} is not a date such as 2027-03-01, or today.")


class DailyId(NamedTuple):
    variant: str
    date: dt.date

    @property
    def monday(self) -> dt.date:
        return self.date - dt.timedelta(days=self.date.weekday())

    def __str__(self) -> str:
        return f"{self.variant}.{self.date}"

    @classmethod
    def parse(cls, text: str) -> "DailyId":
        variant, date = text.split(".")
        return cls(variant, dt.date.fromisoformat(date))


class RoundId(NamedTuple):
    tournament: TournamentId
    number: int  # from 1

    def __str__(self) -> str:
        return f"tournament.{self.tournament}.{self.number}"


class GameRef(NamedTuple):
    """A game's id, which names its deal, so that the game is stored beside that deal's board."""

    id: GameId
    daily: DailyId | None = None
    race: RaceId | None = None
    round: RoundId | None = None

    @classmethod
    def solo(cls) -> "GameRef":
        return cls(f"solo.{new_id()}")

    @classmethod
    def of_daily(cls, daily: DailyId, player: PlayerId) -> "GameRef":
        return cls(f"{daily}.{player}", daily)

    @classmethod
    def retry_of_daily(cls, daily: DailyId, player: PlayerId) -> "GameRef":
        return cls(f"{daily}.{player}.{new_id()}", daily)

    @classmethod
    def of_race(cls, race: RaceId, player: PlayerId) -> "GameRef":
        return cls(f"race.{race}.{player}", race=race)

    @classmethod
    def of_round(cls, round: RoundId, player: PlayerId) -> "GameRef":
        return cls(f"{round}.{player}", round=round)

    @classmethod
    def parse(cls, text: str) -> "GameRef | None":
        found = _GAME.fullmatch(text)
        if found is None:
            return None
        if found["tournament"]:
            return cls(text, round=RoundId(found["tournament"], int(found["round"])))
        if found["variant"] is None:
            return cls(text, race=found["race"])
        try:
            return cls(text, DailyId(found["variant"], dt.date.fromisoformat(found["date"])))
        except ValueError:
            return None

    @property
    def mode(self) -> ModeName:
        if self.round:
            return "tournament"
        return "daily" if self.daily else "race" if self.race else "solo"

    def retry(self, player: PlayerId) -> "GameRef":
        """A new game of the same deal. A daily's lies beside its board, which notes its win."""
        return self.retry_of_daily(self.daily, player) if self.daily else self.solo()

    @property
    def racer(self) -> PlayerId:
        """Of a race's game, or a round's."""
        return self.id.rpartition(".")[2]


def digest(secret: str) -> str:
    """Secrets are long and random, so a fast hash is enough."""
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]
