"""Django's forms for passwords, with their tries counted and their fields bounded."""

from functools import partial
from typing import Any

from django.contrib.auth import forms as auth
from django.core.validators import MaxLengthValidator

from campaigns.forms import bound_passwords
from campaigns.guards.passwords import Guarded
from campaigns.models import User

MAX_NAME = 150


class SignInForm(Guarded, auth.AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        bound_passwords(self)
        # Django sets the name's limit after its validators are made.
        self.fields["username"].validators.append(MaxLengthValidator(MAX_NAME))

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        self.try_to_sign_in(self.request, self.cleaned_data["username"], partial(auth.AuthenticationForm.clean, self))
        return self.cleaned_data


class ChangePasswordForm(Guarded, auth.PasswordChangeForm):
    user: User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        bound_passwords(self)

    def clean_old_password(self) -> str:
        return str(self.try_own_password(self.user, super().clean_old_password))


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        bound_passwords(self)
