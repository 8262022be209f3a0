from types import SimpleNamespace

import pytest

from bot.chat.incoming import Incoming
from bot.games.people import Member

USER, SERVER, CHANNEL = {"id": "7"}, "50", {"id": "9", "type": 0, "parent_id": "4"}
IN_SERVER = {"guild_id": SERVER, "member": {"user": USER, "roles": ["3"], "permissions": "2048"}, "channel": CHANNEL}
ROLES = frozenset({50, 3})


def installed(*, server=None, user=False):
    return {"authorizing_integration_owners": ({"0": server} if server else {}) | ({"1": "7"} if user else {})}


@pytest.mark.parametrize(
    ("payload", "member"),
    [
        (IN_SERVER | installed(server=SERVER, user=True), Member(7, 50, channel=9, roles=ROLES)),
        (IN_SERVER | installed(user=True), Member(7, 50, channel=9, roles=ROLES, guest=True)),
        (IN_SERVER | {"channel": CHANNEL | {"type": 11}}, Member(7, 50, channel=9, parent=4, roles=ROLES)),
        (
            IN_SERVER | {"member": {"user": USER, "roles": ["3"], "permissions": "8192"}},
            Member(7, 50, moderator=True, channel=9, roles=ROLES),
        ),
        ({"user": USER, "channel_id": "9", "context": 1} | installed(user=True), Member(7, -9, channel=9)),
        ({"user": USER, "channel_id": "9", "context": 2} | installed(user=True), Member(7, -9, channel=9, guest=True)),
    ],
    ids=["server", "server without the bot", "thread", "moderator", "the bot's DM", "group DM"],
)
def test_who_is_acting_and_where(payload, member):
    assert Incoming(SimpleNamespace(), payload | {"type": 3, "data": {}}).member == member
