"""Import this first: it starts Django on the site in FOODSITE_HOME."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foodsite.settings")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import django

django.setup()
