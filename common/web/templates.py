"""Loads templates without their indentation, which would fill a third of every page, push and cached fragment."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENT = re.compile(r"^ +", re.MULTILINE)
# The line before it has ended in a line break already, so no two words run together.
_LONE_TAG = re.compile(
    r"^(\{% (?:if|elif|else|for|empty|with|end(?:if|for|with))\b[^%\n]*%\})\n",
    re.MULTILINE,
)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return _LONE_TAG.sub(r"\1", _INDENT.sub("", super().get_contents(origin)))
