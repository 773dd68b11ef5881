"""Hands each store, service and set of routes what its annotations ask for, and nothing else."""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import TypeVar, cast

T = TypeVar("T")


class Parts:
    def __init__(self, made: Mapping[object, object]) -> None:
        self._made = dict(made)  # by type

    def plus(self, more: Mapping[object, object]) -> "Parts":
        return Parts(self._made | dict(more))

    def get(self, kind: type[T]) -> T:
        """The one of that type. One that takes no settings is made at first need."""
        return cast(T, self._made[kind] if kind in self._made else self.make(kind))

    def make(self, maker: Callable[..., T], *settings: object) -> T:
        """The settings are its last arguments. Those before them are got by their types."""
        if getattr(maker, "__module__", "").partition(".")[0] != __package__:
            raise TypeError(f"A {maker} is no part; give it as a setting.")
        wanted = [
            p.annotation for p in signature(maker).parameters.values() if p.default is p.empty
        ]
        made = maker(*map(self.get, wanted[: len(wanted) - len(settings)]), *settings)
        self._made[type(made)] = made
        return made
