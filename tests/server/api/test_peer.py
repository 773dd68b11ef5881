import gc
import weakref

from tests.rigs.serve import eventually


async def test_a_client_that_answers_no_ping_is_cut_off_and_one_that_does_is_kept(site):
    silent, answering = await site.player(), await site.player()
    silent.socket.transport.pause_reading()
    for _ in range(3):
        assert len(site.app.sockets.peers) == 2
        await site.app.sockets.beat()
        [peer] = [peer for peer in site.app.sockets.peers if peer.player == answering.id]
        await eventually(lambda peer=peer: peer.silent_beats < 2)
    await eventually(lambda: site.app.sockets.peers == {peer})
    silent.socket.transport.abort()


async def test_a_cut_socket_is_freed_without_a_search_for_cycles(site):
    player = await site.player()
    [socket] = [weakref.ref(peer._socket) for peer in site.app.sockets.peers]
    gc.disable()
    try:
        player.socket.transport.abort()
        await eventually(lambda: socket() is None)
    finally:
        gc.enable()
