from django.urls import include, path

from campaigns.views import by_post, notices

own = [
    path("", notices.page, name="notices"),
    path("email/", notices.ask_for_mail, name="ask_for_mail"),
    path("email/confirm/", notices.confirm_mail, name="confirm_mail"),
    path("email/test/", notices.try_mail, name="try_mail"),
    path("email/stop/", notices.stop_mail, name="stop_mail"),
    path("email/campaigns/", notices.mail_from, name="mail_from"),
    path("mentions/", notices.set_mentions, name="set_mentions"),
]

campaign = [
    path("", by_post.page, name="by_post"),
    path("stream/", by_post.stream, name="by_post_stream"),
    path("waits/<slug:wait_id>/nudge/", by_post.nudge, name="nudge"),
    path("waits/<slug:wait_id>/skip/", by_post.skip, name="skip_wait"),
    path("chats/<slug:service>/", by_post.connect, name="connect_chat"),
    path("chats/<slug:service>/test/", by_post.try_chat, name="try_chat"),
    path("chats/<slug:service>/pause/", by_post.pause, name="pause_chat"),
    path("chats/<slug:service>/disconnect/", by_post.disconnect, name="disconnect_chat"),
]

urlpatterns = [
    path("waiting/", by_post.waiting, name="waiting"),
    path("accounts/notices/", include(own)),
    path("campaigns/<slug:campaign_id>/by-post/", include(campaign)),
]
