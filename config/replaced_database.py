"""Closing connections to a SQLite file that `restore` has replaced with another."""

from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from django.core.signals import request_started
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

_files: WeakKeyDictionary[BaseDatabaseWrapper, int | None] = WeakKeyDictionary()


@receiver(connection_created)
def _note_the_file(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        _files[connection] = _inode_of(connection)


@receiver(request_started)
def close_if_replaced(**kwargs: Any) -> None:
    for connection in connections.all(initialized_only=True):
        if connection in _files and _files[connection] != _inode_of(connection):
            connection.close()


def _inode_of(connection: BaseDatabaseWrapper) -> int | None:
    try:
        return Path(connection.settings_dict["NAME"]).stat().st_ino
    except OSError:
        return None
