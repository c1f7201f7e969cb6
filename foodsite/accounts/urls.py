from django.urls import path

from foodsite.accounts.views import access, profile, sign_up

urlpatterns = [
    path("login/", access.LogIn.as_view(), name="login"),
    path("logout/", access.LogOut.as_view(), name="logout"),
    path("signup/", sign_up.sign_up, name="sign_up"),
    path("invitation/<slug:token>/", sign_up.accept_invitation, name="invitation"),
    path("password/reset/", access.AskForReset.as_view(), name="password_reset"),
    path(
        "password/reset/<slug:uidb64>/<slug:token>/",
        access.Reset.as_view(),
        name="password_reset_confirm",
    ),
    path("profile/password/", access.ChangePassword.as_view(), name="password_change"),
    path("profile/email/", access.change_email, name="email"),
    path("setup/<str:token>/", sign_up.setup, name="setup"),
    path("profile/", profile.profile, name="profile"),
    path("profile/eaters/new/", profile.edit_eater, name="new_eater"),
    path("profile/eaters/<int:pk>/", profile.edit_eater, name="eater"),
    path("profile/eaters/<int:pk>/remove/", profile.remove_eater, name="remove_eater"),
    path("profile/eaters/<int:pk>/targets/", profile.targets, name="targets"),
]
