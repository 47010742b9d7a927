"""Keeps the random numbers and the clock of the build out of each call.

The build takes a snapshot after the plugin's modules have run. A generator that they made would
otherwise start every call from the same state. componentize-py seeds only the global one again.
"""

import contextlib
import random
import time
import weakref
from collections.abc import Iterator
from typing import Any

_unseeded: weakref.WeakValueDictionary[int, random.Random] = weakref.WeakValueDictionary()


def fix_process_time() -> None:
    """WASI's libc counts it on the monotonic clock from a moment in the build, so it is negative.

    That clock starts again with each instance.
    """
    time.process_time, time.process_time_ns = time.monotonic, time.monotonic_ns


@contextlib.contextmanager
def tracking_generators() -> Iterator[None]:
    """Notes the generators that the system seeds meanwhile. One with a given seed keeps it."""
    seed, setstate = random.Random.seed, random.Random.setstate

    def tracked_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if a is None:
            _unseeded[id(self)] = self
        else:
            _unseeded.pop(id(self), None)
        seed(self, a, version)

    def tracked_setstate(self: random.Random, state: tuple[Any, ...]) -> None:
        _unseeded.pop(id(self), None)
        setstate(self, state)

    generator: Any = random.Random
    generator.seed, generator.setstate = tracked_seed, tracked_setstate
    try:
        yield
    finally:
        generator.seed, generator.setstate = seed, setstate


def reseed() -> None:
    for generator in list(_unseeded.values()):
        random.Random.seed(generator)
