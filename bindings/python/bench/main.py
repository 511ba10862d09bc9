"""The contenders in Python.

The program `bindings` in the repository's `bench` runs this script, and its `script.rs` says what they tell each other.
"""

import json
import os
import sys
from functools import partial

# The output is for answers alone, and pygame would greet on it.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from movers import Build
from serve import serve
from with_jostle import Moves, Steps, StepsWithEvents
from with_pygame import Rects
from with_pymunk import Bodies

SCENES: dict[str, dict[str, Build]] = {
    "level_crowd": {
        "jostle": Steps,
        "jostle, events": StepsWithEvents,
        "pymunk, tree": Bodies,
        "pymunk, hash": partial(Bodies, spatial_hash=True),
        "pygame": Rects,
    },
    "level_moves": {
        "jostle": Moves,
        "pygame": Rects,
    },
    "wrong": {
        "jostle": Steps,
        "pymunk": Bodies,
        "pymunk, precise": partial(Bodies, precise=True),
        "pygame": Rects,
        "pygame, precise": partial(Rects, substeps=10),
    },
}

if len(sys.argv) == 1:
    print(json.dumps({scene: list(contenders) for scene, contenders in SCENES.items()}))
else:
    scene, name = sys.argv[1:]
    serve(SCENES[scene][name])
