from common.phrases import Text, cited


class Refusal(Exception):
    """Why something cannot be done, in a player's words, and the rule that says so, if one does."""

    def __init__(self, reason: Text, rule: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule

    @property
    def cited(self) -> Text:
        return cited(self.reason, self.rule)
