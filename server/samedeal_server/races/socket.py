"""A race's requests. A socket follows each race that it asks about."""

from samedeal_server import limits
from samedeal_server.api.feed import Feed
from samedeal_server.api.peer import Peer
from samedeal_server.api.socket import Sockets
from samedeal_server.games.service.games import Games
from samedeal_server.ids import RaceId
from samedeal_server.races import messages
from samedeal_server.races.feed import RaceTopic
from samedeal_server.races.service.races import Races, race_id
from samedeal_server.shared_reads import SharedReads


def add_requests(sockets: Sockets, feed: Feed, races: Races, games: Games) -> None:
    reads = SharedReads(races.read)

    async def follow(peer: Peer, race: RaceId, is_joining: bool = False) -> messages.Race:
        snapshot, views = await reads.get(race, peer.player)
        topic = RaceTopic(races, games, race, views.hidden)
        feed.follow(peer, topic, snapshot.race.version).welcome(peer, snapshot, is_joining)
        for oldest in feed.followed(peer, RaceTopic)[: -limits.RACES_PER_SOCKET]:
            await feed.unfollow(peer, oldest)
        return views.seen_by(peer.player).copy()

    @sockets.answers(messages.CreateRace, is_long=lambda _: True)
    async def create(peer: Peer, request: messages.CreateRace) -> messages.Race:
        return await follow(peer, await races.create(peer.player, request))

    @sockets.answers(messages.QuickRace, is_long=lambda _: True)
    async def quick(peer: Peer, request: messages.QuickRace) -> messages.Race:
        return await follow(peer, await races.quick(peer.player, request.variant))

    @sockets.answers(messages.WatchRace)
    async def watch(peer: Peer, request: messages.WatchRace) -> messages.Race:
        race = race_id(request.race)
        await races.step(race, "wait" if request.play_next else "watch", peer.player)
        return await follow(peer, race)

    @sockets.answers(messages.RemovePlayer)
    async def remove(peer: Peer, request: messages.RemovePlayer) -> messages.Race:
        race = race_id(request.race)
        await races.set_removed(peer.player, race, request.player, request.type == "race.remove")
        return await follow(peer, race)

    @sockets.answers(messages.RaceStep, is_long=lambda request: request.type == "race.rematch")
    async def step(peer: Peer, request: messages.RaceStep) -> messages.Race:
        race, player = race_id(request.race), peer.player
        match request.type:
            case "race.join":
                await races.join(player, race)
            case "race.rematch":
                race = await races.rematch(player, race)
            case "race.start" | "race.end":
                await races.step(race, "start" if request.type == "race.start" else "end", player)
            case "race.leave":
                await races.leave(player, race)
                if topic := feed.topics(RaceTopic).get(race):
                    await feed.unfollow(peer, topic)
                return (await races.read(race))[1].seen_by(player).copy()
        return await follow(peer, race, is_joining=request.type == "race.join")
