import secrets

LENGTH = 12


def new_id() -> str:
    """Random, because a gap in a series would show that something is hidden."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(LENGTH))


def new_token() -> str:
    """For links that admit whoever holds them."""
    return secrets.token_hex(16)
