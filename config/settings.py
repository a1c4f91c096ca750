"""Settings come from the environment; `docs/deploying.md` lists them."""

import ipaddress
import os
import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from config.cli import explain_folder_error
from solver.engine.errors import DEFAULT_BUDGET

T = TypeVar("T")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def parsed(name: str, parse: Callable[[str], T], wanted: str) -> T:
    """Read a setting, or stop the start. The error leaves out the value, which may be a secret."""
    try:
        return parse(text(name))
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be {wanted}.") from None


def flag(name: str, default: str) -> bool:
    value = matching(name, "(?i)on|yes|true|1|off|no|false|0", "on or off") or default
    return value.lower() in ("on", "yes", "true", "1")


def number(name: str, default: int, least: int = 0, most: int | None = None) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least or (most and int(value) > most):
        span = f"from {least} to {most}" if most else f"from {least}"
        raise ImproperlyConfigured(f"{name} must be a whole number {span}, not {value!r}.")
    return int(value)


def matching(name: str, pattern: str, wanted: str) -> str:
    if text(name) and not re.fullmatch(pattern, text(name)):
        raise ImproperlyConfigured(f"{name} must be {wanted}.")
    return text(name)


def networks(value: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    return [ipaddress.ip_network(item, strict=False) for item in value.replace(",", " ").split()]


def first_day(value: str) -> date | None:
    if value and date.fromisoformat(value).year < 2018:  # a slip, as the game is not so old
        raise ValueError(value)
    return date.fromisoformat(value) if value else None


def database(url: str) -> dict[str, Any]:
    if not url or re.fullmatch("sqlite://(/.+|:memory:)", url):
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": unquote(re.sub(r"^sqlite:///?|\?.*", "", url)) or DATA_DIR / "db.sqlite3",
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30},
        }
    import psycopg  # only now, as it is slow to load

    # One of / ? # ends the host, so the rest of a password would pass for something else.
    if not re.match(r"postgres(ql)?://(?![^/?#]*[/?#](?:[^?]*\?)?[^=]*@)", url):
        raise ValueError(url)
    try:
        given = psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.Error as error:
        raise ValueError(url) from error
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": given.pop("dbname", ""),
        **{key.upper(): given.pop(key, "") for key in ("host", "port", "user", "password")},
        # Without these, a request would wait minutes for a server that has gone.
        "OPTIONS": {"connect_timeout": 4, "tcp_user_timeout": 10_000, **given},
    }


def stored_secret(path: Path) -> str:
    """Return the key in `path`. The first caller makes it, readable by its owner alone."""
    if not path.exists():
        # A link appears whole or not at all, so processes that start together agree.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(50), file=draft, flush=True)
            os.link(draft.name, path)
    return path.read_text().strip()


PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package, and must keep data elsewhere.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
USERS_DATA = Path(text("XDG_DATA_HOME", "~/.local/share"), "letterboxed")
DATA_DIR = Path(text("DATA_DIR") or (USERS_DATA if INSTALLED else BASE_DIR / "data"))
DATA_DIR = DATA_DIR.expanduser().resolve()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = text("SECRET_KEY") or stored_secret(DATA_DIR / "secret-key")
except OSError as error:
    raise ImproperlyConfigured(explain_folder_error(DATA_DIR, error)) from None

DEBUG = flag("DEBUG", "off")
ALLOWED_HOSTS = text("ALLOWED_HOSTS", "localhost,127.0.0.1,[::1]").replace(",", " ").split()
PORT = number("PORT", 8000, least=1, most=65535)
WEB_CONCURRENCY = number("WEB_CONCURRENCY", 4, least=1)
HTTPS = flag("HTTPS", "off")
TRUSTED_PROXIES = parsed("TRUSTED_PROXIES", networks, "a list of IP addresses or networks")
RATE_LIMIT = number("RATE_LIMIT", 60)
SEARCH_BUDGET = number("SEARCH_BUDGET", DEFAULT_BUDGET, least=1)
MAX_ENTERED = number("MAX_ENTERED", 100_000)
DAILY_BOARD = flag("DAILY_BOARD", "on")
WORDNET = text("WORDNET")
SCRIPT_NAME = matching("SCRIPT_NAME", r"(?:/[A-Za-z0-9_.~-]+)+", "a path like /boxed")
FORCE_SCRIPT_NAME = SCRIPT_NAME or None
PUZZLE_FEED = matching(
    "PUZZLE_FEED",
    r"(?i:https?)://[^\s/@]+(?:/\S*)?",
    "an http:// or https:// address, with no spaces and no user name",
)
PUZZLE_FEED_SINCE = parsed("PUZZLE_FEED_SINCE", first_day, "a date like 2019-01-06, from 2018 on")
if PUZZLE_FEED_SINCE and "{date}" not in PUZZLE_FEED:
    raise ImproperlyConfigured("PUZZLE_FEED_SINCE needs a PUZZLE_FEED that has {date} in it.")

INSTALLED_APPS = [
    "config",
    "puzzles",
    "solver",
    "config.apps.SiteAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
]

MIDDLEWARE = [
    "config.middleware.head_without_body",
    "config.middleware.client_address",
    "config.middleware.database_patience",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.middleware.api_errors_as_json",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.logins.remember_browser",
    "config.middleware.request_limits",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates" / "pages"],
        "OPTIONS": {"environment": "puzzles.templating.environment"},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

DATABASE = parsed(
    "DATABASE_URL",
    database,
    "like sqlite:///db.sqlite3, sqlite:////absolute/path or postgres://user:password@host/name. "
    "In the password, write / as %2F, ? as %3F and # as %23",
)
DATABASES = {"default": {**DATABASE, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = f"{SCRIPT_NAME}/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.apps.StaticStorage"}}

LANGUAGE_CODE = "en-us"
TIME_ZONE = "America/New_York"
USE_I18N = False

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_REDIRECT_URL = "admin:index"
AXES_FAILURE_LIMIT = "config.logins.failure_limit"
AXES_USERNAME_CALLABLE = "config.logins.counted_name"
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_PARAMETERS = "config.logins.lockout_parameters"
AXES_CLIENT_IP_CALLABLE = "puzzles.rate_limits.client_of"
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "config.logins.locked_out"

# Any site's script may read the API, as nothing in it depends on who asks.
CORS_URLS_REGEX = "^/api(/|$)"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["*"]
CORS_EXPOSE_HEADERS = ["Retry-After"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: [NONE] for name in ("default-src", "base-uri", "frame-ancestors")},
        **{f"{kind}-src": [SELF] for kind in ("connect", "img", "manifest", "script", "style")},
        "form-action": [SELF],
    }
}
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
# HSTS is for this host alone. These checks ask for subdomains and preload, which are hard to undo.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_REDIRECT_EXEMPT = ["^" + f"{SCRIPT_NAME}/healthz$"[1:]]
# `request_limits` bounds a request by its size. Staff may select or upload thousands of puzzles,
# and on disk each uploaded file would hold a descriptor.
DATA_UPLOAD_MAX_NUMBER_FIELDS = None
DATA_UPLOAD_MAX_NUMBER_FILES = 30_000
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
FILE_UPLOAD_MAX_MEMORY_SIZE = 65 << 20

# Django's default prints no traceback once DEBUG is off.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}},
}
