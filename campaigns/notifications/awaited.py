"""What an app reports when it is asked who is awaited."""

from dataclasses import dataclass

from common.phrases import Name


@dataclass(frozen=True, kw_only=True)
class Awaited:
    """Somebody who must act. Unless it is `secret`, every member and the campaign's chat may read all of it."""

    kind: str
    # The fighter or character, or nothing if there are several.
    subject: str = ""
    # Tells it from the subject's other waits of this kind. When it changes, a new wait has begun.
    occasion: str = ""
    who: str
    about: tuple[Name, ...] = ()
    # The user id of the player who must answer. With none, the GMs must.
    player: int | None = None
    path: str
    # The encounter's id and name.
    scene: str = ""
    place: str = ""
    secret: bool = False
