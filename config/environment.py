"""Reading settings from the environment. A malformed one stops the start, by name."""

import ipaddress
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

SQLITE = "django.db.backends.sqlite3"
ON = ("1", "true", "yes", "on")
OFF = ("0", "false", "no", "off")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name, "off").lower()
    if value not in ON + OFF:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in ON


def number(name: str, default: int, least: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least}, not {value!r}.")
    return int(value)


def networks(name: str) -> list[Network]:
    try:
        return [ipaddress.ip_network(item, strict=False) for item in items(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list IP addresses or networks: {error}.") from None


def database(default: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return {"ENGINE": SQLITE, "NAME": default}
    if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        # The value is not repeated, as it may hold a password.
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    return dict(environ.Env.db_url_config(url))


def data_folder(default: Path) -> Path:
    folder = Path(text("DATA_DIR", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR {folder} cannot be made: {error.strerror}.") from None
    return folder


def stored_secret(path: Path) -> str:
    """The key in `path`, which the first caller makes, readable by its owner alone."""
    if not path.exists():
        # A link appears whole or not at all, so processes that start together agree.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
