"""Making accounts, and their reset links."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from campaigns.models import Invitation, User, folded
from campaigns.services.campaigns import join
from campaigns.services.writing import queued
from common.errors import Refusal
from common.phrases import phrase

NAME_TAKEN = phrase("That name is taken. Pick another, or sign in if it is yours.")


def first_account_path() -> str | None:
    """Returns the secret path that makes the first account, or None once there is one."""
    if User.objects.exists():
        return None
    return reverse("first_account", args=[salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]])


def name_is_taken(username: str) -> bool:
    return User.objects.filter(folded_name=folded(username)).exists()


def make_host(user: User) -> None:
    with queued():
        if User.objects.exists():
            raise Refusal(phrase("The first account has been made already. Sign in, or ask for an invitation."))
        user.is_superuser = True
        user.save()


def sign_up(user: User, invitation: Invitation) -> None:
    with queued():
        if name_is_taken(user.username):
            raise Refusal(NAME_TAKEN)
        user.save()
        join(user, invitation)


def reset_path(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[uid, default_token_generator.make_token(user)])


def choose_language(user: User, language: str) -> None:
    with queued():
        User.objects.filter(pk=user.pk).update(language=language)
