"""Import this first: it starts Django on the site in FOODSITE_HOME."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foodsite.settings")

import django

django.setup()
