"""`samedeal invitations`, for a site that is served with `--signup invite`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from samedeal_server.cli.console import Row, moment, say
from samedeal_server.cli.links import SiteUrl, print_link, site_url
from samedeal_server.cli.options import checked
from samedeal_server.cli.running import Invocation, store_command
from samedeal_server.ids import COMMAND_LINE

if TYPE_CHECKING:
    from samedeal_server.admin.messages import Invitation

app = Typer(help="Invite players to a site served with --signup invite.", no_args_is_help=True)


@store_command(app)
async def make(
    cli: Invocation,
    note: Annotated[str, Option(help="Whom it is for; only admins see this.")] = "",
    uses: Annotated[int | None, Option(help="Players it admits.", show_default="any")] = None,
    days: Annotated[int | None, Option(help="Days it lasts.", show_default="until revoked")] = None,
    public_url: SiteUrl = None,
) -> None:
    """Print a link for signing up. It cannot be shown again."""
    from samedeal_server.admin.messages import NewInvitation

    asked = checked(NewInvitation, note=note, uses=uses, days=days)
    async with cli.services() as services:
        site = await site_url(services, public_url)
        code, made = await services.invitations.make(asked, COMMAND_LINE)
        print_link(f"{site}signup#{code}", _row(made), cli.as_json)
        say(f"`samedeal invitations revoke {made['id']}` takes it back.")


@store_command(app, "list")
async def listed(cli: Invocation) -> None:
    """Show the invitations and how often each was used, the latest first."""
    async with cli.services() as services:
        found = await services.invitations.listed()
    cli.print_rows([_row(invitation) for invitation in found], "There are no invitations.")


@store_command(app)
async def revoke(
    cli: Invocation,
    invitation: Annotated[str, Argument(help="From `invitations list`.", metavar="ID")],
) -> None:
    """Stop an invitation from working. Those who have used it stay."""
    async with cli.services() as services:
        await services.invitations.revoke(invitation, COMMAND_LINE)
    cli.print_rows([{"revoked": invitation}])


def _row(invitation: "Invitation") -> Row:
    return {
        "id": invitation["id"],
        "note": invitation["note"],
        "uses": invitation["uses"],
        "most_uses": invitation["most_uses"],
        "until": moment(invitation["until_ms"]) if invitation["until_ms"] else None,
        "valid": invitation["valid"],
        "state": invitation["state"],
    }
