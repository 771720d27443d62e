from dataclasses import dataclass

from campaigns.rules.frozen import quick


@quick
@dataclass(frozen=True)
class Modifier:
    """`rule` names where the amount comes from; `label` is the GM's own word for it, if he gave one."""

    rule: str
    amount: int
    label: str = ""
