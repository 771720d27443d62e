from django.urls import include, path

from campaigns.notifications import account_views, campaign_views

own = [
    path("", account_views.page, name="notices"),
    path("email/", account_views.ask_for_mail, name="ask_for_mail"),
    path("email/confirm/", account_views.confirm_mail, name="confirm_mail"),
    path("email/test/", account_views.try_mail, name="try_mail"),
    path("email/stop/", account_views.stop_mail, name="stop_mail"),
    path("email/campaigns/", account_views.mail_from, name="mail_from"),
    path("mentions/", account_views.set_mentions, name="set_mentions"),
]

campaign = [
    path("", campaign_views.page, name="by_post"),
    path("stream/", campaign_views.stream, name="by_post_stream"),
    path("waits/<slug:wait_id>/nudge/", campaign_views.nudge, name="nudge"),
    path("waits/<slug:wait_id>/skip/", campaign_views.skip, name="skip_wait"),
    path("chats/<slug:service>/", campaign_views.connect, name="connect_chat"),
    path("chats/<slug:service>/test/", campaign_views.try_chat, name="try_chat"),
    path("chats/<slug:service>/pause/", campaign_views.pause, name="pause_chat"),
    path("chats/<slug:service>/disconnect/", campaign_views.disconnect, name="disconnect_chat"),
]

urlpatterns = [
    path("waiting/", campaign_views.waiting, name="waiting"),
    path("accounts/notices/", include(own)),
    path("campaigns/<slug:campaign_id>/by-post/", include(campaign)),
]
