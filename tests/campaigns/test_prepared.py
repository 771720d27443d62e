import pytest
from django.contrib.sessions.backends import db
from django.http import Http404

from campaigns.accounts.sessions import SessionStore
from campaigns.models import Member, Role, User
from campaigns.prepared import or_404, prepared
from tests.support.factories import CampaignFactory, InvitationFactory, MemberFactory


def seats(campaign_id, user_id, *, role):
    return Member.objects.filter(role=role, campaign=campaign_id).exclude(user=user_id).select_related("user")


def test_it_gives_the_rows_that_the_query_itself_would_for_each_value_and_shape(database, django_assert_num_queries):
    members = [MemberFactory(campaign=at, role=role) for at in CampaignFactory.create_batch(2) for role in [*Role] * 2]
    ask = prepared(seats)
    for member in members:
        with django_assert_num_queries(1):
            [twin] = ask(member.campaign_id, member.user_id, role=member.role)
            assert twin.user.username
        assert [twin] == list(seats(member.campaign_id, member.user_id, role=member.role))
        assert twin != member


def test_a_value_stays_a_value_and_nothing_is_remembered(gm):
    ask = prepared(seats)
    with pytest.raises(Http404):
        or_404(ask("' OR ''='", 0, role=Role.GM))
    assert ask(gm.member.campaign_id, 0, role=Role.GM) == [gm.member]
    Member.objects.update(role=Role.PLAYER)
    assert ask(gm.member.campaign_id, 0, role=Role.GM) == []


def test_a_user_is_not_found_through_a_relation_that_lacks_him(gm, player):
    invitation = InvitationFactory(campaign=gm.member.campaign)
    invitation.barred.add(player.user)
    assert invitation.barred.get(pk=player.user.pk) == player.user
    with pytest.raises(User.DoesNotExist):
        invitation.barred.get(pk=gm.user.pk)


@pytest.mark.parametrize(("lasts", "found"), [(60, "kept"), (-60, None)])
def test_a_session_that_django_stored_is_read_until_it_expires(database, lasts, found):
    session = db.SessionStore()
    session["mark"] = "kept"
    session.set_expiry(lasts)
    session.save()
    assert SessionStore(session.session_key).get("mark") == found
    assert SessionStore("no\x00such session").get("mark") is None
