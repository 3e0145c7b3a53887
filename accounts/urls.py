from django.urls import path

from accounts import agent_views, email_views, reset_views, site_views, views

app_name = "accounts"
urlpatterns = [
    path("name/", views.choose_name, name="name"),
    path("me/settings/", views.account_settings, name="settings"),
    path("me/time-zone/", views.change_time_zone, name="time_zone"),
    path("me/notice/dismiss/", views.dismiss_notice, name="dismiss_notice"),
    # In place of allauth's page, which drops an unconfirmed address before the new one is confirmed.
    path("accounts/email/", email_views.change_email, name="email"),
    path("accounts/email/send/", email_views.send_link, name="send_link"),
    path("accounts/confirm-email/<str:key>/", email_views.ConfirmView.as_view()),
    path("accounts/again/", views.log_in_again, name="log_in_again"),
    path("accounts/invitation/<slug:code>/", site_views.invitation),
    path("privacy/", site_views.policy, {"page": "privacy"}, name="privacy"),
    path("terms/", site_views.policy, {"page": "terms"}, name="terms"),
    path("me/data.json", views.download_data, name="data"),
    path("accounts/password/reset/", reset_views.ResetView.as_view()),
    path("me/delete/", views.delete_account, name="delete"),
    path("me/agents/", agent_views.agents, name="agents"),
    path("me/agents/<int:agent_id>/token/", agent_views.reissue, name="reissue_token"),
    path("me/agents/<int:agent_id>/revoke/", agent_views.revoke, name="revoke_token"),
    path("me/agents/<int:agent_id>/name/", agent_views.rename_agent, name="rename_agent"),
    path("me/agents/<int:agent_id>/delete/", agent_views.delete, name="delete_agent"),
]
