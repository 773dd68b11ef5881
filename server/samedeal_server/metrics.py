"""What /metrics reports. Each worker counts in its own row of a table in memory that all share.

So any worker can answer for all, a replacement counts on from where the dead one stopped, and a
move takes no lock.
"""

import ctypes
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import accumulate
from multiprocessing.sharedctypes import RawArray
from typing import TypeAlias, get_args

from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

from samedeal_server.refusals import Code

Table: TypeAlias = "ctypes.Array[ctypes.c_double]"

_BOUNDS_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0)
_BUCKETS = (*map(str, _BOUNDS_SECONDS), "+Inf")
_CODES = get_args(Code)
_GAUGES = {
    "workers": "Processes that are answering.",
    "sockets": "Open sockets.",
    "solver_queue": "Solver jobs that someone is waiting for.",
}
# The buckets come first, so that a bucket's index is its column.
_COLUMN = {name: n for n, name in enumerate((*_BUCKETS, "move_seconds", *_CODES, *_GAUGES))}
_MOVE_SECONDS = _COLUMN["move_seconds"]


def new_table(workers: int) -> Table:
    return RawArray(ctypes.c_double, workers * len(_COLUMN))


class Metrics:
    def __init__(self, table: Table, worker: int) -> None:
        self._cells = memoryview(table).cast("B").cast("d")
        self._row = self._cells[worker * len(_COLUMN) :]

    def count_move(self, seconds: float) -> None:
        self._row[bisect_left(_BOUNDS_SECONDS, seconds)] += 1
        self._row[_MOVE_SECONDS] += seconds

    def count_refusal(self, code: Code) -> None:
        self._row[_COLUMN[code]] += 1

    def set_gauges(self, **values: int) -> None:
        for name, value in values.items():
            self._row[_COLUMN[name]] = value

    def clear_gauges(self) -> None:
        self.set_gauges(**dict.fromkeys(_GAUGES, 0))

    def total(self, name: str) -> float:
        return sum(self._cells[_COLUMN[name] :: len(_COLUMN)])

    def render(self, days_in_stock: Mapping[str, int]) -> bytes:
        days = GaugeMetricFamily(
            "samedeal_days_in_stock",
            "Days in a row, from today, that have a deal.",
            labels=["variant"],
        )
        for variant, count in days_in_stock.items():
            days.add_metric([variant], count)
        registry = CollectorRegistry()
        registry.register(_Families([*self._families(), days]))
        return generate_latest(registry)

    def _families(self) -> Iterator[Metric]:
        at_most = list(accumulate(map(self.total, _BUCKETS)))
        yield CounterMetricFamily("samedeal_moves", "Moves stored.", at_most[-1])
        yield HistogramMetricFamily(
            "samedeal_move_seconds",
            "Time from reading a move to answering it.",
            list(zip(_BUCKETS, at_most, strict=True)),
            self.total("move_seconds"),
        )
        refusals = CounterMetricFamily("samedeal_refusals", "Errors sent.", labels=["code"])
        for code in _CODES:
            refusals.add_metric([code], self.total(code))
        yield refusals
        for name, meaning in _GAUGES.items():
            yield GaugeMetricFamily(f"samedeal_{name}", meaning, self.total(name))


class _Families:
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families
