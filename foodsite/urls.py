from django.contrib import admin
from django.urls import include, path

from foodsite.catalogue.views.site import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("foodsite.web.urls")),
    path("", include("foodsite.accounts.urls")),
    path("", include("foodsite.datasets.urls")),
    path("", include("foodsite.catalogue.urls")),
    path("", include("planner.urls")),
    path("", include("sustainability.urls")),
    path("", include("travel.urls")),
]
