from django.urls import path

from travel.views import dish, places, trip, usual

urlpatterns = [
    path("explore/", places.places, name="explore"),
    path("explore/usual/", usual.usual, name="explore_usual"),
    path("explore/how/", places.how, name="explore_how"),
    path("explore/dishes/<int:pk>/", dish.dish, name="explore_dish"),
    path("explore/dishes/<int:pk>/save/", dish.save, name="explore_save"),
    path("explore/dishes/<int:pk>/tried/", dish.tried, name="explore_tried"),
    path("explore/dishes/<int:pk>/survey/", dish.survey, name="explore_survey"),
    path("explore/<slug:slug>/", places.place, name="explore_place"),
    path("explore/<slug:slug>/trip/", trip.trip, name="explore_trip"),
]
