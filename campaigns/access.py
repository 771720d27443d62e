"""Who may do what. A view that carries neither `public` nor `signed_in` is refused to everybody."""

from collections.abc import Callable
from typing import Literal, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase

from campaigns import sql
from campaigns.models import Campaign, Member, Role, User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
Access = Literal["public", "signed_in"]


def public(view: View) -> View:
    """Marks a view that anybody may open."""
    vars(view)["access"] = "public"
    return view


def signed_in(view: View) -> View:
    """Marks a view that needs an account. The view itself checks membership and role."""
    vars(view)["access"] = "signed_in"
    return view


def access_of(view: Callable[..., HttpResponseBase]) -> Access | None:
    return getattr(view, "access", None)


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def member_of(request: HttpRequest, campaign_id: str) -> Member:
    """Returns the user's membership, or raises 404, so that an outsider does not learn that the campaign exists."""
    member = sql.fetch_or_404(Member, "campaign_id = %s AND user_id = %s", campaign_id, user_of(request).pk)
    member.user, member.campaign = user_of(request), sql.fetch_or_404(Campaign, "id = %s", campaign_id)
    return member


def gm_of(request: HttpRequest, campaign_id: str) -> Member:
    return require_gm(member_of(request, campaign_id))


def player_of(request: HttpRequest, campaign_id: str) -> Member:
    return require_player(member_of(request, campaign_id))


def require_gm(member: Member) -> Member:
    if not member.is_gm:
        raise PermissionDenied
    return member


def require_player(member: Member) -> Member:
    """Refuses a spectator. A GM counts as a player."""
    if member.role == Role.SPECTATOR:
        raise PermissionDenied
    return member


def require_game(member: Member, game: str) -> Member:
    """Raises 404 unless the campaign plays this game."""
    if member.campaign.game != game:
        raise Http404
    return member


def host_of(request: HttpRequest) -> User:
    if not user_of(request).is_host:
        raise PermissionDenied
    return user_of(request)
