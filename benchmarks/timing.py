"""Races: check that the answers agree, time each side in turn, and print the ratio."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

_ROUNDS = 7
_SLOW_SECONDS = 1.0

is_quick = False


@dataclass(frozen=True)
class Entry:
    """`run` is timed. `answer` turns its result into numbers to compare; None compares nothing."""

    run: Callable[[], Any]
    answer: Callable[[Any], Any] | None = lambda result: result
    # A peer that would take minutes runs on this share of the segments, and its time is scaled.
    share: float = 1.0
    is_slow: bool = False  # never the fastest peer, and left out of a quick run
    times: list[float] = field(default_factory=list)

    def once(self) -> Any:
        start = time.perf_counter()
        result = self.run()
        self.times.append((time.perf_counter() - start) / self.share)
        return result


def heading(title: str) -> None:
    print(f"\n### {title}\n\n| Job | Ours, ms | Times as fast as | Goal |\n|---|---:|---|---|")


def race(
    job: str,
    ours: Entry,
    peers: Mapping[str, Entry],
    goal: float | None = None,
    against: tuple[str, ...] = (),
    tolerance: float = 1e-9,
) -> None:
    """`goal` is the least ratio to the fastest of `against`, which defaults to every peer."""
    if is_quick:
        peers = {name: peer for name, peer in peers.items() if not peer.is_slow}
    ours.times.clear()
    first = ours.once()
    for name, peer in peers.items():
        peer.times.clear()
        result = peer.once()
        if ours.answer and peer.answer:
            theirs = np.asarray(peer.answer(result), float)
            mine = np.asarray(ours.answer(first), float)
            mine = mine[: len(theirs)] if peer.share < 1 else mine
            np.testing.assert_allclose(mine, theirs, rtol=tolerance, err_msg=f"{job}: {name}")
    # Taking turns spreads the machine's noise over both sides.
    for _ in range(_ROUNDS - 1):
        for entry in (ours, *peers.values()):
            is_slow = min(entry.times) * entry.share > _SLOW_SECONDS
            if not is_slow or (entry is ours and len(entry.times) < 2):
                entry.once()
    ratios = {name: min(peer.times) / min(ours.times) for name, peer in peers.items()}
    shown = "; ".join(f"{name} {figure(ratio)}" for name, ratio in ratios.items())
    verdict = ""
    if goal is not None and ratios:
        reached = min(ratios[name] for name in against or ratios)
        verdict = f"{figure(goal)}: {'met' if reached >= goal else '**missed**'}"
    print(f"| {job} | {figure(1000 * min(ours.times))} | {shown} | {verdict} |", flush=True)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{value:.2f}".rstrip("0").rstrip(".")


def best_seconds(run: Callable[[], Any]) -> float:
    """The best of up to five runs, and of fewer when they are slow."""
    entry = Entry(run)
    while len(entry.times) < 5 and sum(entry.times) < _SLOW_SECONDS / 2:
        entry.once()
    return min(entry.times)
