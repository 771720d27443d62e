"""The modules of `tests.doors`, by name."""

import pkgutil
from importlib import import_module

from tests import doors

AREAS = {
    found.name: import_module(f"tests.doors.{found.name}")
    for found in pkgutil.iter_modules(doors.__path__)
    if found.name != "kinds"
}
