from http.client import HTTPConnection
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Ask the site on this machine how it is, for a container's health check."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        host = settings.ALLOWED_HOSTS[0].lstrip(".*") or "localhost"
        connection = HTTPConnection("127.0.0.1", settings.PORT, timeout=8)
        connection.request("GET", f"{settings.SCRIPT_NAME}/healthz", headers={"Host": host})
        response = connection.getresponse()
        if response.status != 200:
            raise CommandError(response.read().decode())
        self.stdout.write(response.read().decode())
