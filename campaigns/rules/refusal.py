from campaigns.rules.phrases import Text


class Refusal(Exception):
    """Why something cannot be done, in a player's words, and the rule that says so, if one does."""

    def __init__(self, reason: Text, rule: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
