from django.urls import URLPattern, URLResolver, include, path

from campaigns.accounts import deletion_views, views
from campaigns.views import campaigns, members, table

account = [
    path("login/", views.sign_in, name="login"),
    path("logout/", views.sign_out, name="logout"),
    path("password/", views.change_password, name="change_password"),
    path("password/changed/", views.password_changed, name="password_changed"),
    path("reset/<uidb64>/<token>/", views.reset_password, name="reset_password"),
    path("first/<slug:token>/", views.first_account, name="first_account"),
    path("language/", views.choose_language, name="choose_language"),
    path("delete/", deletion_views.delete_own, name="delete_account"),
    path("all/", views.everybody, name="everybody"),
    path("all/<int:user_id>/reset-link/", views.issue_reset_link, name="issue_reset_link"),
    path("all/<int:user_id>/delete/", deletion_views.delete_other, name="delete_other_account"),
]

campaign: list[URLPattern | URLResolver] = [
    path("", table.table, name="campaign"),
    path("stream/", table.stream, name="campaign_stream"),
    path("log/", table.whole_log, name="campaign_log"),
    path("post/", table.post, name="campaign_post"),
    path("", include("campaigns.imports.urls")),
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
    path("healthz", views.health, name="health"),
    path("keyboard/", campaigns.keys, name="keyboard"),
    path("accounts/", include(account)),
    path("join/<slug:token>/", members.join, name="join"),
    path("", include("campaigns.journal.urls")),
    path("", include("campaigns.notifications.urls")),
    path("", include("campaigns.reference.urls")),
    path("", include("campaigns.archive.urls")),
    path("campaigns/new/", campaigns.new_campaign, name="new_campaign"),
    path("campaigns/<slug:campaign_id>/", include(campaign)),
]
