"""What the routes of groups take, and answer with."""

from pydantic import BaseModel
from typing_extensions import TypedDict

from samedeal_server.wire import Id, Link, Player


class GroupName(TypedDict):
    id: str
    name: str


class Group(GroupName):
    owner: str
    second_owner: str | None
    """They have the same powers, and take over if the first leaves."""
    members: list[Player]
    """The longest-standing first."""
    invite: Link


class GroupInvitation(TypedDict):
    name: str
    members: int
    full: bool
    joined: str | None
    """The group's id, if the caller is a member already."""


class MyGroups(TypedDict):
    groups: list[GroupName]
    removed_from: list[GroupName]
    """The latest first, each under the name that it had then."""


class GroupQuery(BaseModel):
    qr: bool = True
    """False leaves `invite.qr` empty, which costs far less."""


class Leaving(BaseModel):
    expect: Id = ""
    """`unchanged`, `deleted`, or the id of who takes over. Any other outcome is refused."""
