"""A game's requests. Each socket holds its player's latest games, as a cache."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping

from samedeal_server.api.peer import Peer
from samedeal_server.api.socket import Sockets
from samedeal_server.games import messages
from samedeal_server.games.service.analyses import Analyses
from samedeal_server.games.service.coaching import Coaching
from samedeal_server.games.service.games import Games
from samedeal_server.games.service.ghosts import Ghosts
from samedeal_server.games.service.held import HeldGame
from samedeal_server.games.service.starts import Starts
from samedeal_server.ids import GameId, PlayerId

_HELD_GAMES = 3

Starter = Callable[[PlayerId, messages.Start], Awaitable[HeldGame]]


def add_requests(
    sockets: Sockets,
    games: Games,
    starts: Starts,
    coaching: Coaching,
    analyses: Analyses,
    ghosts: Ghosts,
    starters: Mapping[str, Starter],
) -> None:
    held_by: defaultdict[Peer, dict[GameId, HeldGame]] = defaultdict(dict)

    def hold(peer: Peer, held: HeldGame) -> HeldGame:
        cache = held_by[peer]
        if held.ref.id not in cache:
            for game, old in list(cache.items()):
                if old.game.over or len(cache) >= _HELD_GAMES:
                    del cache[game]
        cache[held.ref.id] = held
        return held

    async def stored(peer: Peer, game: GameId) -> HeldGame:
        """The game as the store has it now."""
        held = held_by[peer].get(game)
        return hold(peer, await (games.refresh(held) if held else games.open(peer.player, game)))

    @sockets.on_close.append
    async def forget(peer: Peer) -> None:
        held_by.pop(peer, None)

    @sockets.answers(messages.Move, is_move=True)
    async def move(peer: Peer, request: messages.Move) -> messages.Game:
        held = held_by[peer].get(request.game) or await stored(peer, request.game)
        # Sent as moves, these would pass for the actions of the same name.
        move = repr(request.move) if request.move in ("undo", "hint", "resign") else request.move
        return hold(peer, await games.act(held, request.seq, move, request.ms)).message()

    @sockets.answers(messages.Start, is_long=lambda request: request.mode == "solo")
    async def start(peer: Peer, request: messages.Start) -> messages.Game:
        return hold(peer, await starters[request.mode](peer.player, request)).message()

    @sockets.answers(messages.Resume, is_long=lambda _: True)
    async def resume(peer: Peer, request: messages.Resume) -> messages.Game:
        held = await stored(peer, request.game)
        if request.since is None:
            return held.message()
        return held.message() | {"actions": await games.actions(held, request.since)}

    @sockets.answers(messages.Retry)
    async def retry(peer: Peer, request: messages.Retry) -> messages.Game:
        held = await starts.retry(await stored(peer, request.game), request.depth)
        return hold(peer, held).message()

    @sockets.answers(messages.Act, is_long=lambda request: request.type in ("hint", "review"))
    async def act(peer: Peer, request: messages.Act) -> messages.Game:
        if request.type == "hint":
            held, message = await coaching.hint(await stored(peer, request.game), request)
            hold(peer, held)
            return message
        if request.type == "review":
            held, review = await coaching.review(await stored(peer, request.game), request.seq)
            return hold(peer, held).message() | {"review": review}
        held = held_by[peer].get(request.game) or await stored(peer, request.game)
        return hold(peer, await games.act(held, request.seq, request.type, request.ms)).message()

    @sockets.answers(messages.Analyse, is_long=lambda _: True)
    async def analyse(peer: Peer, request: messages.Analyse) -> messages.Analysis:
        held = await stored(peer, request.game)
        held, page = await analyses.page(held, request.seq, request.first, peer.player)
        hold(peer, held)
        return page

    @sockets.answers(messages.Rival, is_long=lambda _: True)
    async def rival(peer: Peer, request: messages.Rival) -> messages.Bot | messages.Ghost:
        held = await stored(peer, request.game)
        if request.type == "bot":
            return await ghosts.bot(held, request.level)
        return await ghosts.message(held.ref.id, held.header)
