from django.apps import AppConfig
from django.conf import settings

from foodsite.accounts.logs import withhold_error_messages


class AccountsConfig(AppConfig):
    name = "foodsite.accounts"

    def ready(self) -> None:
        if not settings.DEBUG:
            withhold_error_messages()
