from django.contrib.staticfiles.management.commands import runserver

from puzzles.upkeep import start_upkeep


class Command(runserver.Command):
    help = "Serve the site while you develop it, with upkeep."

    def on_bind(self, server_port: int) -> None:
        super().on_bind(server_port)
        start_upkeep()
