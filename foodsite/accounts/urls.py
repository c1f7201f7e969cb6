from django.contrib.auth import views as auth
from django.urls import path

from foodsite.accounts.views import profile, sign_up

urlpatterns = [
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("signup/", sign_up.sign_up, name="sign_up"),
    path("setup/<str:token>/", sign_up.setup, name="setup"),
    path("profile/", profile.profile, name="profile"),
    path("profile/eaters/new/", profile.edit_eater, name="new_eater"),
    path("profile/eaters/<int:pk>/", profile.edit_eater, name="eater"),
    path("profile/eaters/<int:pk>/remove/", profile.remove_eater, name="remove_eater"),
    path("profile/eaters/<int:pk>/targets/", profile.targets, name="targets"),
]
