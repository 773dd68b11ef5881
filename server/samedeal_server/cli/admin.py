"""`samedeal admin`: signing in to /admin, and the log."""

from typing import Annotated

from typer import Argument, Option, Typer

from samedeal_server import limits
from samedeal_server.cli.console import moment, say
from samedeal_server.cli.links import SiteUrl, print_link, site_url
from samedeal_server.cli.running import Invocation, store_command

app = Typer(help="Sign in to /admin, and read what admins did.", no_args_is_help=True)


@store_command(app)
async def link(
    cli: Invocation,
    hours: Annotated[
        int, Option(min=1, max=limits.MOST_ADMIN_HOURS, help="How long the browser is an admin.")
    ] = limits.ADMIN_HOURS,
    public_url: SiteUrl = None,
) -> None:
    """Print a link that makes the browser which opens it an admin. It works once."""
    async with cli.services() as services:
        site = await site_url(services, public_url)
        code = await services.admins.new_code(hours)
    print_link(f"{site}admin#{code}", {"hours": hours}, cli.as_json)
    minutes = limits.ADMIN_LINK_MS // limits.MINUTE_MS
    say(f"Open it within {minutes} minutes. That browser is then an admin for {hours} h.")


@store_command(app, "list")
async def listed(cli: Invocation) -> None:
    """Show who is an admin now, and the links that have not been used."""
    async with cli.services() as services:
        grants = [
            *(await services.admins.current("session")).values(),
            *(await services.admins.current("link")).values(),
        ]
        from samedeal_server.players.store import PlayerStore

        names = await services.parts.get(PlayerStore).names(grant.player for grant in grants)
    rows = [
        {
            "kind": "session" if grant.player else "link",
            "id": grant.player or None,
            "name": names[grant.player] or None,
            "until": moment(grant.until_ms),
        }
        for grant in grants
    ]
    cli.print_rows(rows, "Nobody is an admin.")


@store_command(app)
async def revoke(
    cli: Invocation,
    player: Annotated[
        str | None, Argument(help="Only this player.", show_default="everyone", metavar="[ID]")
    ] = None,
) -> None:
    """End admin sessions at once; with no ID, unused links too. The players stay signed in."""
    async with cli.services() as services:
        count = await services.admins.revoke(player)
    if player is not None and not count:
        raise ValueError("That player is not an admin; see `samedeal admin list`.")
    cli.print_rows([{"revoked": count}])


@store_command(app)
async def log(
    cli: Invocation,
    count: Annotated[int, Option(min=1, max=limits.LOG_ENTRIES, help="Entries to show.")] = 50,
) -> None:
    """Show what admins and commands have changed, the latest first."""
    async with cli.services() as services:
        entries = await services.admin_log.page(0, count)
    rows = [
        {
            "at": moment(entry["at_ms"]),
            "by": entry["by"]["id"] if entry["by"] else "command line",
            "action": entry["action"],
            "subject": entry["subject"],
            "before": entry["before"],
            "after": entry["after"],
        }
        for entry in entries
    ]
    cli.print_rows(rows, "The log is empty.")
