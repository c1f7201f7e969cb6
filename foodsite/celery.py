import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foodsite.settings")
# Celery would run Django's system checks whenever a worker starts.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("foodsite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
