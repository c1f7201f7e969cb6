from django.urls import path

from foodsite.datasets.personal import views

urlpatterns = [
    path("profile/data/", views.your_data, name="your_data"),
    path("profile/data/download/", views.download, name="download_data"),
    path("profile/data/delete/", views.delete_account, name="delete_account"),
    path("recipes/import/", views.import_files, name="import_own"),
]
