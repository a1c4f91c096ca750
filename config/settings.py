"""Settings come from the environment; `docs/deploying.md` lists them."""

from datetime import timedelta
from pathlib import Path

from csp.constants import NONE, SELF

from config import environment
from solver.engine.errors import DEFAULT_BUDGET

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package, and must keep data elsewhere.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
DATA_DIR = environment.data_folder(
    Path(environment.text("XDG_DATA_HOME", "~/.local/share"), "letterboxed")
    if INSTALLED
    else BASE_DIR / "data"
)

DEBUG = environment.flag("DEBUG")
SECRET_KEY = environment.text("SECRET_KEY") or environment.stored_secret(DATA_DIR / "secret-key")
ALLOWED_HOSTS = environment.items("ALLOWED_HOSTS") or ["localhost", "127.0.0.1", "[::1]"]
PORT = environment.number("PORT", 8000, least=1, most=65535)
WEB_CONCURRENCY = environment.number("WEB_CONCURRENCY", 4, least=1)
HTTPS = environment.flag("HTTPS")
TRUSTED_PROXIES = environment.networks("TRUSTED_PROXIES")
RATE_LIMIT = environment.number("RATE_LIMIT", 60)
SEARCH_BUDGET = environment.number("SEARCH_BUDGET", DEFAULT_BUDGET, least=1)
MAX_ENTERED = environment.number("MAX_ENTERED", 100_000)
DAILY_BOARD = environment.flag("DAILY_BOARD", "on")
WORDNET = environment.text("WORDNET")
SCRIPT_NAME = environment.path_prefix("SCRIPT_NAME")
FORCE_SCRIPT_NAME = SCRIPT_NAME or None
PUZZLE_FEED = environment.address("PUZZLE_FEED")

INSTALLED_APPS = [
    "config",
    "puzzles",
    "solver",
    "config.admin_app.SiteAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
]

MIDDLEWARE = [
    "config.middleware.head_without_body",
    "config.middleware.client_address",
    "puzzles.web.api_middleware.api_responses",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.middleware.request_limits",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "puzzles.web.refusals.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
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

database = environment.database(default=DATA_DIR / "db.sqlite3")
if database["ENGINE"] == environment.SQLITE:
    # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
    database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30}
else:
    # Or a server that has gone would be waited for, for minutes.
    database["OPTIONS"] = {
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
        **database.get("OPTIONS", {}),
    }
DATABASES = {"default": {**database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = f"{SCRIPT_NAME}/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.storage.StaticStorage"}}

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
AXES_FAILURE_LIMIT = "config.middleware.login_limit"
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_PARAMETERS = [["ip_address", "username"]]
AXES_CLIENT_IP_CALLABLE = "puzzles.web.rates.client_of"
AXES_RESET_ON_SUCCESS = True
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_LOCKOUT_TEMPLATE = "locked_out.html"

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
