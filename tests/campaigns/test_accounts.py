from io import StringIO

import pytest
from django.core.management import call_command

from campaigns.accounts.services import first_account_path, make_host
from campaigns.models import User
from common.errors import Refusal
from tests.support.factories import PASSWORD, InvitationFactory, UserFactory
from tests.support.people import Person, soup, url

NEW = "another fine password"


def sign_up(person, path, name, password=PASSWORD):
    return person.client.post(path, {"username": name, "password1": password, "password2": password})


def signs_in(name, password=PASSWORD):
    return Person().client.post(url("login"), {"username": name, "password": password}).status_code == 302


def is_signed_in(person):
    return person.get("home").status_code == 200


def printed(*command):
    out = StringIO()
    call_command(*command, stdout=out)
    return out.getvalue()


def test_the_first_account_is_the_hosts_and_is_signed_in(anonymous):
    sign_up(anonymous, first_account_path(), "Anna")
    assert User.objects.get().is_host
    assert "Anna" in anonymous.reads("everybody")


def test_the_first_account_link_works_once(anonymous):
    path = first_account_path()
    assert path in printed("open_doors")
    sign_up(anonymous, path, "Anna")
    assert sign_up(Person(), path, "Boris").status_code == 404
    assert (User.objects.count(), printed("open_doors")) == (1, "")


def test_a_guessed_first_account_link_makes_no_account(anonymous):
    assert sign_up(anonymous, url("first_account", "0" * 32), "Anna").status_code == 404
    assert not User.objects.exists()


def test_of_two_who_opened_the_first_link_at_once_only_one_is_the_host(outsider):
    with pytest.raises(Refusal):
        make_host(User(username="late"))


@pytest.mark.parametrize(("name", "typed"), [("anna", "ANNA"), ("Ёжик", "ёЖИК"), ("strasse", "Straße")])
def test_names_are_the_same_in_any_case(name, typed, anonymous):
    UserFactory(username=name)
    assert signs_in(typed)
    assert "That name is taken" in sign_up(anonymous, InvitationFactory().get_absolute_url(), typed).text


@pytest.mark.parametrize(("name", "password"), [("a" * 31, PASSWORD), ("a b", PASSWORD), ("anna", "short")])
def test_a_bad_name_or_password_makes_no_account_and_keeps_what_was_typed(name, password, anonymous):
    page = soup(sign_up(anonymous, first_account_path(), name, password).text)
    assert page.select_one("[name=username]")["value"] == name
    assert not User.objects.exists()


def test_a_wrong_password_does_not_sign_in(outsider):
    assert not signs_in("outsider", "wrong")


def test_signing_in_never_leads_to_another_site(outsider, anonymous):
    fields = {"username": "outsider", "password": PASSWORD, "next": "//elsewhere.example/"}
    assert anonymous.client.post(url("login"), fields)["Location"] == "/"


def test_signing_out_ends_the_session(outsider):
    outsider.post("logout")
    assert not is_signed_in(outsider)


def test_a_new_password_signs_out_the_other_devices_only(outsider):
    phone = Person(outsider.user)
    outsider.post("change_password", old_password=PASSWORD, new_password1=NEW, new_password2=NEW)
    assert (is_signed_in(outsider), is_signed_in(phone)) == (True, False)
    assert (signs_in("outsider", NEW), signs_in("outsider")) == (True, False)


def test_changing_the_password_needs_the_old_one(outsider):
    outsider.post("change_password", old_password="wrong", new_password1=NEW, new_password2=NEW)
    assert signs_in("outsider")


def test_the_hosts_reset_link_sets_a_password_once(outsider, anonymous):
    host = Person(UserFactory(is_superuser=True))
    link = soup(host.do("issue_reset_link", outsider.user).text).select_one("input[readonly]")["value"]
    anonymous.client.post(anonymous.client.get(link)["Location"], {"new_password1": NEW, "new_password2": NEW})
    assert (is_signed_in(anonymous), is_signed_in(outsider), signs_in("outsider", NEW)) == (True, False, True)
    assert not soup(Person().client.get(link, follow=True).text).select("[name=new_password1]")


def test_a_reset_link_can_be_printed_in_the_terminal(outsider, anonymous):
    page = soup(anonymous.client.get(printed("reset_link", "OUTSIDER").strip(), follow=True).text)
    assert page.select("[name=new_password1]")
    assert page.select_one("main strong").text == "outsider"
    with pytest.raises(SystemExit, match="no account"):
        printed("reset_link", "nobody")


def test_a_chosen_language_follows_him_to_another_device(outsider):
    assert outsider.post("choose_language", language="ru", next="//elsewhere.example/")["Location"] == "/"
    assert Person(outsider.user).page("home").html["lang"] == "ru"


def test_a_server_with_no_accounts_says_where_the_link_is_without_showing_it(database):
    page = Person().client.get(url("login")).text
    assert "no accounts yet" in page
    assert first_account_path() not in page
    UserFactory()
    assert "no accounts yet" not in Person().client.get(url("login")).text
