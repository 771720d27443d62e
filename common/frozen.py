"""Quicker ways to make and copy frozen dataclasses. The standard ones took a third of a fight's time."""

from dataclasses import MISSING, fields
from typing import Any, TypeVar

T = TypeVar("T")

_set = object.__setattr__


def changed(old: T, /, **changes: Any) -> T:
    """Copies a frozen dataclass with some fields changed, as `dataclasses.replace` does."""
    new, values = object.__new__(type(old)), old.__dict__ | changes
    if len(values) != len(old.__dict__):
        raise TypeError(f"no such field among {list(changes)}")
    _set(new, "__dict__", values)
    if hasattr(new, "__post_init__"):
        new.__post_init__()
    return new


def quick(kind: type[T]) -> type[T]:
    """Gives a frozen dataclass a faster `__init__`, which sets all fields at once. It goes above `@dataclass`."""
    scope: dict[str, Any] = {"_set": _set, "_unsaid": MISSING}
    by_place, by_name, values = ["self"], list[str](), []
    for each in fields(kind):  # type: ignore[arg-type]
        name, parameter, value = each.name, each.name, each.name
        if each.default is not MISSING:
            scope[f"_{name}"], parameter = each.default, f"{name}=_{name}"
        elif each.default_factory is not MISSING:
            scope[f"_{name}"], parameter = each.default_factory, f"{name}=_unsaid"
            value = f"_{name}() if {name} is _unsaid else {name}"
        (by_name if each.kw_only else by_place).append(parameter)
        values.append(f"{name!r}: {value}")
    parameters = ", ".join([*by_place, "*", *by_name] if by_name else by_place)
    after = "; self.__post_init__()" if hasattr(kind, "__post_init__") else ""
    # Written out and compiled, as `dataclass` does it, so that wrong arguments fail in the usual way.
    exec(f"def __init__({parameters}): _set(self, '__dict__', {{{', '.join(values)}}}){after}", scope)
    scope["__init__"].__qualname__ = f"{kind.__qualname__}.__init__"
    kind.__init__ = scope["__init__"]  # type: ignore[method-assign]
    return kind
