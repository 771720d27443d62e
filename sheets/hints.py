import logging
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from common.phrases import Text

P = ParamSpec("P")


def hint(work_out: Callable[P, Text]) -> Callable[P, Text]:
    """For text that a page can do without. If it cannot be worked out, the error is logged and the page still opens."""

    @wraps(work_out)
    def or_nothing(*args: P.args, **kwargs: P.kwargs) -> Text:
        try:
            return work_out(*args, **kwargs)
        except Exception:
            logging.getLogger(__name__).exception("A hint was left out of its page")
            return ""

    return or_nothing
