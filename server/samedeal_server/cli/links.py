"""Links that a command prints for someone to open."""

import json
from typing import TYPE_CHECKING, Annotated

from typer import Option

from samedeal_server.cli.console import Row

if TYPE_CHECKING:
    from samedeal_server.services import Services

SiteUrl = Annotated[
    str | None,
    Option(help="The site's address.", show_default="where it was last served", metavar="URL"),
]


async def site_url(services: "Services", given: str | None) -> str:
    from samedeal_server.settings import load_settings

    settings = load_settings(public_url=given)
    from samedeal_server.admin.store import AdminStore

    served = await services.parts.get(AdminStore).site_url()
    return settings.public_url or served or f"http://127.0.0.1:{settings.port}/"


def print_link(url: str, facts: Row, as_json: bool) -> None:
    """Alone on its line, so that a terminal neither folds nor cuts it."""
    print(json.dumps({**facts, "url": url}) if as_json else url)
