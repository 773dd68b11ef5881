"""From a notice to its message."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from samedeal_engine import VARIANTS
from samedeal_server import limits
from samedeal_server.boards.store.moderation import ModerationStore
from samedeal_server.ids import PlayerId
from samedeal_server.players.store import PlayerStore
from samedeal_server.redis.clock import Clock
from samedeal_server.settings import Settings
from samedeal_server.webhooks.service.formats import Post, as_text, post_of
from samedeal_server.webhooks.service.texts import TEXTS
from samedeal_server.webhooks.store import Hook, Turn

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@dataclass
class Writer:
    _moderation_store: ModerationStore
    _player_store: PlayerStore
    _clock: Clock
    _settings: Settings

    async def post(self, turn: Turn, group_name: str) -> Post | None:
        """None if there is no longer anything to say."""
        hook, page = turn.hook, f"groups/{turn.group}"
        group = as_text(hook.service, group_name)
        match turn.subjects[0].split("."):
            case ["day", date]:
                lines = await self._day(turn, group, dt.date.fromisoformat(date))
            case ["round", tournament, _]:
                lines, page = self._rounds(turn), f"tournaments/{tournament}"
            case ["result", tournament]:
                lines, page = await self._result(turn), f"tournaments/{tournament}"
            case _:
                lines = [TEXTS[hook.language]["test"].format(group=group)]
        link = (self._settings.public_url or hook.site_url) + page
        return post_of(hook.service, lines, link) if lines else None

    async def _day(self, turn: Turn, group: str, date: dt.date) -> list[str]:
        texts, lines, most = TEXTS[turn.hook.language], [], limits.WEBHOOK_WINNERS
        for variant, (score, players) in turn.facts["winners"].items():
            if names := list((await self._names(turn.hook, players)).values()):
                listed = ", ".join(names[:most]) + (
                    f" +{len(names) - most}" if names[most:] else ""
                )
                lines.append(
                    texts["winner"].format(game=_title(variant), names=listed, score=score)
                )
        heading = texts["day"].format(group=group, date=date.strftime(texts["date"]))
        return lines and [heading, *lines]

    def _rounds(self, turn: Turn) -> list[str]:
        texts, facts = TEXTS[turn.hook.language], turn.facts
        if facts["closes_ms"] <= self._clock.now_ms():
            return []
        zone = ZoneInfo(self._settings.timezone)
        closes = dt.datetime.fromtimestamp(facts["closes_ms"] // 1000, zone)
        numbers = [subject.rpartition(".")[2] for subject in turn.subjects]
        line = texts["rounds" if numbers[1:] else "round"].format(
            name=as_text(turn.hook.service, facts["name"]),
            first=numbers[0],
            earlier=", ".join(numbers[:-1]),
            last=numbers[-1],
            rounds=facts["rounds"],
            time=closes.strftime(f"{texts['date']} %H:%M %Z"),
        )
        return [line]

    async def _result(self, turn: Turn) -> list[str]:
        texts, podium = TEXTS[turn.hook.language], turn.facts["podium"]
        names = await self._names(turn.hook, [player for _, player, _ in podium])
        return [
            texts["result"].format(name=as_text(turn.hook.service, turn.facts["name"])),
            *(
                texts["place"].format(
                    medal=_MEDALS.get(rank, f"({rank})"), player=names[player], points=points
                )
                for rank, player, points in podium
                if player in names
            ),
        ]

    async def _names(self, hook: Hook, players: Sequence[PlayerId]) -> dict[PlayerId, str]:
        """Of those who are not hidden."""
        texts, hidden = TEXTS[hook.language], await self._moderation_store.hidden_among(players)
        names = await self._player_store.names(p for p in players if p not in hidden)
        return {
            player: as_text(hook.service, re.sub(r"^Guest(?= \d+$)", texts["guest"], names[player]))
            or texts["anonymous"]
            for player in players
            if player in names
        }


def _title(variant_id: str) -> str:
    """The engine names only a variant's game, so the rest of its id tells it from the others."""
    variant = VARIANTS[variant_id]
    rest = variant_id.removeprefix(variant.family).strip("-")
    return f"{variant.title} ({rest})" if rest else variant.title
