"""The tests also run away from the checkout, and then these variables lead back to it."""

import os
from pathlib import Path

CHECKOUT = Path(os.environ.get("JOSTLE_CHECKOUT") or Path(__file__).parents[3])
JOSTLE = os.environ.get("JOSTLE", CHECKOUT / "target/debug/jostle")
