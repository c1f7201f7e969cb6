"""The administrator's pages. They show public data only, and nobody's health."""

from django.contrib import admin

from foodsite.datasets.admin import datasets, foods, jobs, site

__all__ = ["datasets", "foods", "jobs", "site"]

admin.site.site_header = admin.site.site_title = "Foodsite"
admin.site.index_title = "Administration"
admin.site.enable_nav_sidebar = False
