"""Real servers on loopback: one alone, one with a replica, or a cluster of three shards.

SAMEDEAL_TEST_BINARY names another program than the fetched Valkey, such as Redis 7.0.
"""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.retry import Retry

from samedeal_server.redis.embedded import find_binary
from tests.rigs.faketime import FakeClock
from tests.rigs.processes import free_port, spawn, wait_until

SHARDS = 3
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


def server_binary():
    setting = os.environ.get("SAMEDEAL_TEST_BINARY")
    return find_binary(Path(setting) if setting else None, print)


class Valkey:
    """One server. It keeps its port and its folder when started again.

    With `fake_clock`, `shift_clock` moves its time, and so a whole site's.
    """

    def __init__(self, folder, binary=None, extra_args=(), durable=True, fake_clock=False):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self._clock = FakeClock(self.folder / "clock") if fake_clock else None
        if fake_clock:  # Debian's Redis, with its shared jemalloc, cannot load libfaketime
            binary = find_binary(None, print)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.process = None
        self._command = [
            binary or server_binary(),
            *("--bind", "127.0.0.1", "--port", self.port, "--save", ""),
            *("--logfile", "valkey.log"),
            *(DURABLE if durable else ()),
            *extra_args,
        ]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        if not self.running:
            variables = {"LC_ALL": "C"} | (self._clock.environment() if self._clock else {})
            self.process = spawn(self._command, cwd=self.folder, env=os.environ | variables)
        wait_until(self._answers, f"{self.url} answers")
        return self

    def kill(self):
        if self.running:
            self.process.kill()
            self.process.wait()
            if self._clock:
                self._clock.tidy_after(self.process.pid)

    def stop(self):
        if self.running:
            self.resume()
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(5)
        self.kill()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def shift_clock(self, seconds):
        """From now on its clock is this far ahead of the true time. 0 mends it."""
        self._clock.shift(seconds)

    def client(self, **options):
        defaults = {"decode_responses": True, "socket_timeout": 5, "retry": Retry(NoBackoff(), 0)}
        return redis.Redis("127.0.0.1", self.port, **defaults | options)

    def call(self, *command):
        """One command, on a connection of its own."""
        with self.client() as client:
            return client.execute_command(*command)

    def flush(self):
        self.call("FLUSHALL")

    def _answers(self):
        assert self.running, (self.folder / "valkey.log").read_text()
        with suppress(redis.ConnectionError, redis.TimeoutError):
            return self.call("PING")


class Pair:
    """A primary and its replica, with no cluster. The options are `Valkey`'s."""

    def __init__(self, folder, extra_args=(), **options):
        extra_args = ["--repl-diskless-sync-delay", 0, *extra_args]
        self.nodes = [Valkey(Path(folder, name), None, extra_args, **options) for name in "ab"]
        self.primary, self.replica = self.nodes

    def __enter__(self):
        for node in self.nodes:
            node.start()
        self.heal()
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()

    def promote(self):
        """Until `heal`, the old primary does not know, and still takes writes."""
        self.replica.call("REPLICAOF", "NO", "ONE")
        self.primary, self.replica = self.replica, self.primary

    def heal(self):
        """Makes the other node follow the primary, and waits until it has caught up."""
        self.replica.start().call("REPLICAOF", "127.0.0.1", self.primary.port)
        wait_until(lambda: _is_replicated(self.primary), "the replica follows")


class SlotMove:
    """A slot on its way to another primary, in the steps that `valkey-cli --cluster` takes."""

    def __init__(self, cluster, key, target=None):
        self._cluster = cluster
        self.slot = key_slot(key.encode())
        self.source = cluster.primary_of(key)
        self.target = target or next(n for n in cluster.primaries() if n is not self.source)
        self._target_id = self.target.call("CLUSTER", "MYID")
        self._set(self.target, "IMPORTING", self.source.call("CLUSTER", "MYID"))
        self._set(self.source, "MIGRATING", self._target_id)

    def carry(self, count):
        """Moves so many keys. False if none was left."""
        if keys := self.source.call("CLUSTER", "GETKEYSINSLOT", self.slot, count):
            self.source.call("MIGRATE", "127.0.0.1", self.target.port, "", 0, 5000, "KEYS", *keys)
        return bool(keys)

    def finish(self):
        while self.carry(100):
            pass
        others = [n for n in self._cluster.primaries() if n not in (self.target, self.source)]
        for node in (self.target, self.source, *others):
            self._set(node, "NODE", self._target_id)
        # Were the slot to move on before all know its new epoch, an old claim could win it back.
        wait_until(self._epochs_are_agreed, "the primaries agree")

    def _epochs_are_agreed(self):
        tables = [node.call("CLUSTER", "NODES").splitlines() for node in self._cluster.primaries()]
        rows = [line.split() for table in tables for line in table if "master" in line]
        return len({(row[0], row[6]) for row in rows}) == len({row[6] for row in rows}) == SHARDS

    def _set(self, node, state, node_id):
        node.call("CLUSTER", "SETSLOT", self.slot, state, node_id)


class Cluster:
    """Three shards, each with `replicas` replicas.

    A failover: `old = cluster.primary_of(key)`, `old.kill()`, `cluster.wait_for_failover(old)`;
    then `cluster.heal()` brings it back as a replica.
    """

    def __init__(
        self, folder, replicas=0, binary=None, extra_args=(), durable=True, node_timeout_ms=2000
    ):
        self._replicas = replicas
        self._bus_ports = [free_port() for _ in range(SHARDS * (1 + replicas))]
        options = [
            *("--cluster-enabled", "yes", "--cluster-node-timeout", node_timeout_ms),
            *("--repl-diskless-sync-delay", 0, "--cluster-replica-validity-factor", 0),
            # A replica is listed to clients only once it has been sent something.
            *("--repl-ping-replica-period", 1),
            *extra_args,
        ]
        self.nodes = [
            Valkey(Path(folder, f"node-{n}"), binary, [*options, "--cluster-port", port], durable)
            for n, port in enumerate(self._bus_ports)
        ]
        self.url = self.nodes[0].url

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        for node in self.nodes:
            node.start()
        if not _cluster_info(self.nodes[0])["cluster_slots_assigned"]:
            self._form()
        self.heal()
        return self

    def stop(self):
        for node in self.nodes:
            node.kill()

    def heal(self):
        """Starts the nodes that are down, and waits until every shard has its replicas."""
        for node in self.nodes:
            node.start()
        wait_until(self._is_whole, "the cluster is whole", seconds=60)

    def client(self, **options):
        port = self._running()[0].port
        return redis.RedisCluster("127.0.0.1", port, **{"decode_responses": True} | options)

    def flush(self):
        for node in self.primaries():
            node.flush()

    def primaries(self):
        return [node for node in self._running() if _replication(node)["role"] == "master"]

    def primary_of(self, key):
        slot = key_slot(key.encode())
        owners = _slot_owners(self._running()[0])
        port = next(port for first, last, port in owners if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def wait_for_failover(self, old):
        """Until every other node serves, and agrees that `old` has been replaced."""

        def is_replaced():
            return all(
                _serves(node) and all(port != old.port for *_, port in _slot_owners(node))
                for node in self._running()
                if node is not old
            )

        wait_until(is_replaced, f"{old.url} is replaced", seconds=60)

    def _running(self):
        return [node for node in self.nodes if node.running]

    def _form(self):
        for n, node in enumerate(self.nodes[:SHARDS]):
            first, end = (REDIS_CLUSTER_HASH_SLOTS * k // SHARDS for k in (n, n + 1))
            node.call("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
            node.call("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
        for n, node in enumerate(self.nodes):
            for other, bus_port in zip(self.nodes[:n], self._bus_ports, strict=False):
                node.call("CLUSTER", "MEET", "127.0.0.1", other.port, bus_port)
        for n, node in enumerate(self.nodes[SHARDS:]):
            _replicate(node, self.nodes[n % SHARDS].call("CLUSTER", "MYID"))

    def _is_whole(self):
        roles = [_replication(node) for node in self.nodes]
        linked = [role for role in roles if role.get("master_link_status") == "up"]
        return len(linked) == SHARDS * self._replicas and all(
            _serves(node) and node.call("CLUSTER", "NODES").count("slave") == len(linked)
            for node in self.nodes
        )


def _replicate(node, primary_id):
    wait_until(lambda: primary_id in node.call("CLUSTER", "NODES"), "the nodes have met")
    node.call("CLUSTER", "REPLICATE", primary_id)


def _is_replicated(primary):
    with primary.client() as client:
        client.set("rig", "", px=1)
        return client.wait(1, 100) == 1


def _replication(node):
    return node.call("INFO", "replication")


def _cluster_info(node):
    fields = dict(line.split(":", 1) for line in node.call("CLUSTER", "INFO").split())
    return {name: int(value) if value.isdigit() else value for name, value in fields.items()}


def _serves(node):
    return _cluster_info(node)["cluster_state"] == "ok"


def _slot_owners(node):
    return [(first, last, owner[1]) for first, last, owner, *_ in node.call("CLUSTER", "SLOTS")]
