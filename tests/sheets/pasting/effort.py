"""How many times longer than usual the random tests of the parsers run."""

import os

EFFORT = int(os.environ.get("MUSTER_FUZZ", "1"))
