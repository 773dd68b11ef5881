"""What the admin's routes take and answer with."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from samedeal_server import limits
from samedeal_server.wire import Body, Player

InvitationState = Literal["valid", "spent", "expired"]


class NewInvitation(Body):
    note: str = ""
    uses: Annotated[int, Field(ge=1, le=limits.INVITATION_USES)] | None = None
    days: Annotated[int, Field(ge=1, le=limits.INVITATION_DAYS)] | None = None


class Invitation(TypedDict):
    id: str
    note: str
    made_ms: int
    uses: int
    most_uses: int | None
    until_ms: int | None
    valid: bool
    state: InvitationState


class LogEntry(TypedDict):
    at_ms: int
    by: Player | None
    """Null for the command line."""
    action: str
    subject: str
    player: Player | None
    """The subject, if it is a player."""
    before: str
    after: str
