"""Random ids and tokens."""

import secrets

LENGTH = 12
ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_id() -> str:
    """Returns a random id. A gap in a series would show that something is hidden."""
    return new_ids(1)[0]


def new_ids(count: int) -> list[str]:
    """Returns many ids at once. They are unbiased, since the alphabet's size divides 256."""
    letters = secrets.token_bytes(count * LENGTH).translate(ALPHABET.encode() * 8).decode()
    return [letters[start : start + LENGTH] for start in range(0, len(letters), LENGTH)]


def as_sent(text: str) -> str:
    """Makes an id from a request safe to look up, by cutting it short and removing NUL, which PostgreSQL refuses."""
    return text[:20].replace("\x00", "")


def new_token() -> str:
    """Returns a secret for a link that admits whoever holds it."""
    return secrets.token_hex(16)
