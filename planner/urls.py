from django.urls import path
from django.views.generic import RedirectView

soon = RedirectView.as_view(url="/recipes/")
urlpatterns = [
    path("", soon, name="home"),
    path("welcome/", soon, name="welcome"),
    path("profile/learned/", soon, name="learned"),
    path("profile/routine/", soon, name="routine"),
    path("week/place/<int:pk>/", soon, name="place"),
]
