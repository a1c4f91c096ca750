"""The thread in each server process that runs upkeep."""

import logging
import os
import threading

from django.db import DatabaseError, close_old_connections, connections

from config.replaced_database import close_if_replaced
from puzzles.services.upkeep import upkeep
from solver.engine.errors import InputError

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1.0
PAUSE_AFTER_FAILURE = 10.0


class UpkeepThread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="upkeep", daemon=True)
        self._stopping = threading.Event()

    def run(self) -> None:
        pause = PAUSE_SECONDS
        while not self._stopping.wait(pause):
            pause = PAUSE_SECONDS if self._take_a_turn() else PAUSE_AFTER_FAILURE
        connections.close_all()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def _take_a_turn(self) -> bool:
        try:
            close_old_connections()
            close_if_replaced()
            for _ in upkeep():
                if self._stopping.is_set():
                    break
        except (DatabaseError, InputError) as error:
            logger.warning("Upkeep will try again: %s", error)
        except Exception:  # the thread must outlive any fault
            logger.exception("Upkeep failed, and will try again")
        else:
            return True
        return False


def start_upkeep() -> None:
    """Start the thread. If the server then forks its workers, each starts its own instead."""
    thread = UpkeepThread()
    thread.start()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=thread.stop, after_in_child=lambda: UpkeepThread().start())
