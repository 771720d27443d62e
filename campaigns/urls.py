from django.urls import URLPattern, URLResolver, include, path

from campaigns.views import accounts, campaigns, departure, keyboard, members, table

account = [
    path("login/", accounts.sign_in, name="login"),
    path("logout/", accounts.sign_out, name="logout"),
    path("password/", accounts.change_password, name="change_password"),
    path("password/changed/", accounts.password_changed, name="password_changed"),
    path("reset/<uidb64>/<token>/", accounts.reset_password, name="reset_password"),
    path("first/<slug:token>/", accounts.first_account, name="first_account"),
    path("language/", accounts.choose_language, name="choose_language"),
    path("delete/", departure.delete_own, name="delete_account"),
    path("all/", accounts.everybody, name="everybody"),
    path("all/<int:user_id>/reset-link/", accounts.issue_reset_link, name="issue_reset_link"),
    path("all/<int:user_id>/delete/", departure.delete_other, name="delete_other_account"),
]

campaign: list[URLPattern | URLResolver] = [
    path("", table.table, name="campaign"),
    path("stream/", table.stream, name="campaign_stream"),
    path("log/", table.whole_log, name="campaign_log"),
    path("post/", table.post, name="campaign_post"),
    path("", include("campaigns.books.urls")),
    path("house-rules/", campaigns.house_rules, name="house_rules"),
    path("archive/", campaigns.archive, name="archive"),
    path("people/", members.people, name="people"),
    path("people/<slug:member_id>/role/", members.set_role, name="set_role"),
    path("people/<slug:member_id>/remove/", members.remove, name="remove_member"),
    path("invitations/", members.invite, name="invite"),
    path("invitations/<slug:invitation_id>/revoke/", members.revoke, name="revoke"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("healthz", accounts.health, name="health"),
    path("keyboard/", keyboard.keys, name="keyboard"),
    path("accounts/", include(account)),
    path("join/<slug:token>/", members.join, name="join"),
    path("", include("campaigns.journal.urls")),
    path("", include("campaigns.notices.urls")),
    path("", include("campaigns.reference.urls")),
    path("", include("campaigns.moving.urls")),
    path("campaigns/new/", campaigns.new_campaign, name="new_campaign"),
    path("campaigns/<slug:campaign_id>/", include(campaign)),
]
