"""Watching a board."""

import datetime as dt
from functools import partial

from samedeal_server import limits
from samedeal_server.api.feed import Feed, Topic
from samedeal_server.api.peer import Peer, frame_of, in_turns
from samedeal_server.api.socket import Sockets
from samedeal_server.boards import messages
from samedeal_server.boards.service import BoardQuery, Boards
from samedeal_server.calendar.service import Calendar
from samedeal_server.groups.service import Groups
from samedeal_server.redis.clock import Clock
from samedeal_server.refusals import Reason, Refusal
from samedeal_server.shared_reads import SharedReads

_AROUND_ROWS = 7
_LIVE = dt.timedelta(days=8)  # no move changes the day's or the week's board of an older date
_REREAD_MS = 10_000  # for what no version counts: names, and a group's members


class BoardTopic(Topic):
    """It notes of each peer whether the board was today's when they asked for it."""

    POLL_MS = 500
    READS_PER_TURN = 50  # "around me" is a board for each player, so they take turns

    def __init__(
        self, boards: Boards, query: BoardQuery, board: messages.Board, version: int, read_ms: int
    ) -> None:
        super().__init__(query, partial(boards.version, query.daily), version)
        self.is_shared = not (query.around or query.group)
        self.query = query
        self.board = board
        self._boards = boards
        self._read_ms = read_ms

    def is_due(self, now_ms: int) -> bool:
        return abs(now_ms - self._read_ms) >= _REREAD_MS

    async def push(self, version: int, now_ms: int) -> None:
        members = await self._boards.members(self.query.group) if self.query.group else None
        before, board = self.board, await self._boards.page(self.query)
        self.board, self.version, self._read_ms = board, version, now_ms
        if board != before:
            frame = frame_of(board)
            async for peer in in_turns(self.peers):
                if peer in self.peers and (members is None or peer.player in members):
                    peer.send(frame)


def add_requests(
    sockets: Sockets, feed: Feed, boards: Boards, calendar: Calendar, groups: Groups, clock: Clock
) -> None:
    reads = SharedReads[BoardQuery, messages.Board](lambda query, _: boards.page(query))

    @sockets.answers(messages.WatchBoard)
    async def answer(peer: Peer, request: messages.WatchBoard) -> messages.Board:
        daily = await calendar.daily(request.variant, request.date)
        query = BoardQuery(daily, request.period, request.group)
        if request.around:
            query = query._replace(around=peer.player, limit=_AROUND_ROWS)
        if request.type == "board.unwatch":
            await unwatch(peer, query, any_today=request.date == "today")
        if request.group is not None:
            await groups.of_member(peer.player, request.group)
        return await (watch(peer, query) if request.type == "board.watch" else boards.page(query))

    async def watch(peer: Peer, query: BoardQuery) -> messages.Board:
        watched = {topic.query: topic.peers[peer] for topic in feed.followed(peer, BoardTopic)}
        if query not in watched and len(watched) >= limits.BOARDS_PER_SOCKET:
            raise Refusal(Reason.too_many_feeds, limit=limits.BOARDS_PER_SOCKET)
        age = (await calendar.today()).date - query.daily.date
        version, known = await boards.version(query.daily), feed.topics(BoardTopic).get(query)
        is_fresh = known and known.version == version and not query.group
        board = known.board if known and is_fresh else await reads.get(query, peer.player)
        topic = BoardTopic(boards, query, board, version, clock.now_ms())
        topic.counter = query.daily if age <= _LIVE else None
        feed.follow(peer, topic, watched.get(query, not age))
        return board.copy()

    async def unwatch(peer: Peer, query: BoardQuery, any_today: bool) -> None:
        """Midnight may have passed since "today" was watched."""
        for topic in feed.followed(peer, BoardTopic):
            date = (query if any_today and topic.peers[peer] else topic.query).daily.date
            if topic.query._replace(daily=topic.query.daily._replace(date=date)) == query:
                await feed.unfollow(peer, topic)
