"""`samedeal players`: finding players, and what an admin can do about one."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from samedeal_server.cli.console import Row, counting, moment, say
from samedeal_server.cli.options import Date, checked
from samedeal_server.cli.running import Invocation, store_command
from samedeal_server.ids import COMMAND_LINE, parse_date

if TYPE_CHECKING:
    from samedeal_server.moderation.messages import Account

app = Typer(help="Find, rename, hide and ban players.", no_args_is_help=True)

Player = Annotated[
    str, Argument(help="The player's id, from `players find` or `players flagged`.", metavar="ID")
]


@store_command(app)
async def find(
    cli: Invocation,
    text: Annotated[str, Argument(help="A part of the name, or the start of the id.")] = "",
    only: Annotated[Literal["hidden", "banned"] | None, Option(help="Only such players.")] = None,
) -> None:
    """List up to 50 players, those seen last first."""
    from samedeal_server.moderation.messages import Search

    search = checked(Search, text=text, only=only)
    async with cli.services() as services:
        found = await services.moderation.find(search)
    cli.print_rows([_row(account) for account in found], "No player fits.")


@store_command(app)
async def rename(cli: Invocation, player: Player, name: str) -> None:
    """Change a player's name. They cannot take the old one back, until `players allow-names`."""
    await _change({"name": name}, cli, player)


async def _change(fields: Row, cli: Invocation, player: Player) -> None:
    from samedeal_server.moderation.messages import PlayerChange

    change = checked(PlayerChange, **fields)
    async with cli.services() as services:
        account = await services.moderation.change(player, change, COMMAND_LINE)
    cli.print_rows([_row(account)])


for name, change, about in [
    ("hide", {"hidden": True}, "Leave a player, even a deleted one, off all boards and races."),
    ("unhide", {"hidden": False}, "Put a hidden player's results back on the boards."),
    ("ban", {"banned": True}, "Refuse a player from now on, and end their connections."),
    ("unban", {"banned": False}, "Let a banned player back in."),
    ("allow-names", {"allow_names": True}, "Let a player have the names that admins took away."),
]:
    store_command(app, name, help=about)(partial(_change, change))


@store_command(app)
async def refund(cli: Invocation, player: Player) -> None:
    """Give back the rating points that others lost to a hidden or banned player."""
    async with cli.services() as services:
        given = await services.moderation.refund(player, COMMAND_LINE)
    rows = [{**one["player"], "points": one["points"]} for one in given]
    cli.print_rows(rows, "Nobody has points to get back.")


@store_command(app)
async def recovery_code(
    cli: Invocation,
    player: Player,
    withdraw: Annotated[
        bool, Option("--withdraw", help="Take it back, with any session or code made since.")
    ] = False,
) -> None:
    """Issue a recovery code in place of the player's own. They type it in at /signin."""
    if withdraw:
        async with cli.services() as services:
            await services.moderation.withdraw_recovery_code(player, COMMAND_LINE)
        say("That code is withdrawn; if the player had one before, it works again.")
    else:
        async with cli.services() as services:
            code = await services.moderation.issue_recovery_code(player, COMMAND_LINE)
        cli.print_rows([{"id": player, "code": code}])


@store_command(app)
async def flagged(cli: Invocation, date: Date = "today") -> None:
    """List a day's results that came faster than a person can play."""
    asked = parse_date(date)
    async with cli.services() as services:
        with counting("Replaying games"):
            found = await services.pace.flagged(await services.calendar.date(asked))
    rows = [
        {**one["player"], **{name: value for name, value in one.items() if name != "player"}}
        for one in found
    ]
    cli.print_rows(rows, "No result is flagged.")


@store_command(app)
async def lucky(cli: Invocation, date: Date = "today") -> None:
    """List the latest games of a day's players who may have seen the deals before."""
    asked = parse_date(date)
    async with cli.services() as services:
        with counting("Measuring luck"):
            found = await services.scouts.flagged(await services.calendar.date(asked))
    rows = [
        {**one["player"], "variant": one["variant"], **game}
        for one in found
        for game in one["games"]
    ]
    cli.print_rows(rows, "No player is too lucky.")


def _row(account: "Account") -> Row:
    created_ms = account["created_ms"]
    return {
        "id": account["id"],
        "name": account["name"],
        "created": None if created_ms is None else moment(created_ms),
        "deleted": account["deleted"],
        "hidden": account["hidden"],
        "banned": account["banned"],
    }
