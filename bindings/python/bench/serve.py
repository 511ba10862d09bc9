"""Plays what the Rust program asks for, and times it."""

import json
import sys
from time import perf_counter_ns

import numpy as np
from movers import Build, Layout, Movers, Vectors


def serve(build: Build) -> None:
    """Answers each line of the input, until it ends."""
    movers = None
    for line in sys.stdin:
        request = json.loads(line)
        if movers and "ticks" in request:
            velocities = np.array(request["velocities"], np.float64).reshape(-1, 2)
            played = [tick(movers, velocities) for _ in range(request["ticks"])]
            print(json.dumps(played, default=np.ndarray.tolist), flush=True)
        else:
            movers = build(Layout(**request))
            print("null", flush=True)


def tick(movers: Movers, velocities: Vectors) -> tuple[int, int, object]:
    """The time of the step, that of the whole tick, and the positions."""
    start = perf_counter_ns()
    movers.steer(velocities)
    steered = perf_counter_ns()
    movers.step()
    stepped = perf_counter_ns()
    positions = movers.positions()
    return stepped - steered, perf_counter_ns() - start, np.ravel(positions)
