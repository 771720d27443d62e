from dataclasses import dataclass, field

# What the GM, the player, the spectator, the outsider and somebody anonymous get. "in" sends him to sign in.
ANYBODY = "200 200 200 200 200"
SIGNED_IN = "200 200 200 200 in"
MEMBERS = "200 200 200 404 in"
PLAYERS = "200 200 403 404 in"
GMS = "200 403 403 404 in"
HOST = "403 403 403 403 in"
NOT_SO = "405 405 405 405 in"
NEVER_SO = "405 405 405 405 405"
MOVED_ON = "302 302 302 302 302"
GONE = "404 404 404 404 404"


@dataclass
class Access:
    get: str = NOT_SO
    post: str = NOT_SO
    # Fields that the view accepts, or a function of the world that gives them.
    fields: object = field(default_factory=dict)


def posted(outcomes, fields=None, **more):
    return Access(post=outcomes, fields=fields or more)
