import secrets

LENGTH = 12
ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_id() -> str:
    """Random, because a gap in a series would show that something is hidden."""
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def new_ids(count: int) -> list[str]:
    """Many at once. The alphabet goes evenly into a byte."""
    letters = secrets.token_bytes(count * LENGTH).translate(ALPHABET.encode() * 8).decode()
    return [letters[start : start + LENGTH] for start in range(0, len(letters), LENGTH)]


def as_sent(text: str) -> str:
    """An id from a request, fit to look up. One that is too long still matches nothing, and PostgreSQL takes no NUL."""
    return text[:20].replace("\x00", "")


def new_token() -> str:
    """For links that admit whoever holds them."""
    return secrets.token_hex(16)
