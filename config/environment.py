"""Reading settings from the environment. A malformed one stops the start, by name."""

import ipaddress
import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from django.core.exceptions import ImproperlyConfigured

from config.failures import explain_folder_error

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

SQLITE = "django.db.backends.sqlite3"
IN_A_QUERY = {name: name.upper() for name in ("host", "port", "user", "password")} | {
    "dbname": "NAME"
}
ON = ("1", "true", "yes", "on")
OFF = ("0", "false", "no", "off")
# One of these characters ends the host, so the rest of a password would pass for something else.
CUT_PASSWORD = re.compile(r"\w+://[^/?#]*[/?#](?:[^?]*\?)?[^=]*@")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str, default: str = "off") -> bool:
    value = text(name, default).lower()
    if value not in ON + OFF:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in ON


def number(name: str, default: int, least: int = 0, most: int | None = None) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least or (most and int(value) > most):
        span = f"from {least} to {most}" if most else f"from {least}"
        raise ImproperlyConfigured(f"{name} must be a whole number {span}, not {value!r}.")
    return int(value)


def address(name: str) -> str:
    """Read a web address. An error does not repeat it, as it may hold a secret."""
    value = text(name)
    if value and not re.fullmatch(r"(?i:https?)://[^\s/@]+(/\S*)?", value):
        raise ImproperlyConfigured(
            f"{name} must be an http:// or https:// address, with no spaces and no user name."
        )
    return value


def path_prefix(name: str) -> str:
    value = text(name)
    if not re.fullmatch(r"(/[\w.~-]+)*", value, re.ASCII):
        raise ImproperlyConfigured(f"{name} must be a path like /boxed, not {value!r}.")
    return value


def networks(name: str) -> list[Network]:
    try:
        return [ipaddress.ip_network(item, strict=False) for item in items(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list IP addresses or networks: {error}.") from None


def database(default: Path) -> dict[str, Any]:
    """Read DATABASE_URL. An error does not repeat it, as it may hold a password."""
    url = text("DATABASE_URL")
    if not url:
        return {"ENGINE": SQLITE, "NAME": default}
    if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    if url.startswith("sqlite") and not re.fullmatch("sqlite://(/.+|:memory:)", url):
        raise ImproperlyConfigured(
            "DATABASE_URL must name a SQLite file, as in sqlite:///db.sqlite3 for a relative path "
            "or sqlite:////srv/db.sqlite3 for an absolute one."
        )
    import environ  # only now, as it is slow to load

    with suppress(ValueError):
        if url.startswith("sqlite") or not CUT_PASSWORD.match(url):
            return _as_postgres_reads_it(dict(environ.Env.db_url_config(url)))
    raise ImproperlyConfigured(
        "DATABASE_URL must be like postgres://user:password@host:port/name. "
        "In the password, write / as %2F, ? as %3F and # as %23."
    )


def _as_postgres_reads_it(database: dict[str, Any]) -> dict[str, Any]:
    """Decode a socket's folder, and put what the query says where `pg_dump` is told of it too."""
    options = database.get("OPTIONS", {})
    database["HOST"] = unquote(database.get("HOST", ""))
    return database | {
        key: str(options.pop(name)) for name, key in IN_A_QUERY.items() if name in options
    }


def data_folder(default: Path) -> Path:
    folder = Path(text("DATA_DIR", str(default))).expanduser().resolve()
    with _writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def stored_secret(path: Path) -> str:
    """Return the key in `path`. The first caller makes it, readable by its owner alone."""
    with _writing_to(path.parent):
        if not path.exists():
            # A link appears whole or not at all, so processes that start together agree.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(explain_folder_error(folder, error)) from None
