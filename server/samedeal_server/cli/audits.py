"""What an audit prints."""

from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from samedeal_server.cli.console import Row, counting, say
from samedeal_server.cli.running import Invocation

if TYPE_CHECKING:
    from samedeal_server.moderation.service.mismatches import Findings


async def report(
    cli: Invocation, stream: AsyncIterator["Findings"], subject: Row, total: int | None = None
) -> None:
    games = faults = 0
    with counting("Replaying games", total) as progress:
        async for findings in stream:
            games, faults = games + findings.games, faults + len(findings.mismatches)
            progress(games)
            for mismatch in findings.mismatches:
                if cli.as_json:
                    cli.print_rows([mismatch._asdict()])
                else:
                    print(*mismatch, sep=": ")
    if cli.as_json:
        cli.print_rows([{**subject, "games": games, "mismatches": faults}])
    summary = f"games replayed: {games:,}; mismatches: {faults:,}."
    summary = ": ".join([*map(str, subject.values()), summary]) if subject else summary.capitalize()
    if faults:
        raise ValueError(summary)
    say(summary)
