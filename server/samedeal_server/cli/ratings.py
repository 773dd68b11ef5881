"""`samedeal ratings`."""

from typer import Typer

from samedeal_server.cli.audits import report
from samedeal_server.cli.running import Invocation, store_command

app = Typer(help="Check the ratings.", no_args_is_help=True)


@store_command(app)
async def audit(cli: Invocation) -> None:
    """Recompute every rating from the games of its duels; exit 1 on any mismatch.

    It only reads, and can run while people play.
    """
    async with cli.services() as services:
        await report(cli, services.rating_audit.stream(), {})
