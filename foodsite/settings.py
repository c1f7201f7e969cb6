"""One settings module. Everything that differs between sites comes from the environment."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key
from django.utils.csp import CSP
from filelock import FileLock
from platformdirs import user_data_path

from foodsite.mail import mailer

env = environ.Env()

HOME = Path(env.str("FOODSITE_HOME", "") or user_data_path("foodsite")).expanduser().resolve()
HOME.mkdir(parents=True, exist_ok=True, mode=0o700)

# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def _stored_secret() -> str:
    path = HOME / "secret_key"
    with FileLock(HOME / "locks" / "secret_key"):
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(get_random_secret_key())
        return path.read_text()


SECRET_KEY = env.str("FOODSITE_SECRET_KEY", "") or _stored_secret()
DEBUG = env.bool("FOODSITE_DEBUG", False)

PUBLIC_URL = env.str("FOODSITE_URL", "").strip().rstrip("/").lower()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise ImproperlyConfigured("FOODSITE_URL must be like https://food.example.org (no path)")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

HTTPS = PUBLIC_URL.startswith("https:")
if HTTPS:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # Browsers' preload lists ask for a year, so this cannot commit a domain for good.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# The server takes the visitor's address and scheme from this proxy's headers, and no one else's.
TRUSTED_PROXY = env.str("FOODSITE_PROXY", "") or ("127.0.0.1" if HTTPS else "")
PROXY_COUNT = env.int("FOODSITE_PROXY_COUNT", 1)

EMAIL_URL = env.str("FOODSITE_EMAIL_URL", "")
if EMAIL_URL:
    if not PUBLIC_URL:
        raise ImproperlyConfigured("Set FOODSITE_URL too: links in emails point to it.")
    MAILERS = {"default": mailer(EMAIL_URL)}
    DEFAULT_FROM_EMAIL = env.str("FOODSITE_EMAIL_FROM", "") or f"foodsite@{_public.hostname}"

INSTALLED_APPS = [
    "foodsite.recipes",
    "foodsite.accounts",
    "foodsite.datasets",
    "foodsite.catalogue",
    "planner",
    "sustainability",
    "travel",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "foodsite.web.static_files.StaticFilesMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "foodsite.accounts.middleware.AccountMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "foodsite.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["foodsite.catalogue.templatetags.ui"],
        },
    }
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL") | {"CONN_HEALTH_CHECKS": True}}
else:
    _DATABASE_FILE = HOME / "foodsite.sqlite3"
    if not _DATABASE_FILE.exists():
        _DATABASE_FILE.touch(mode=0o600)  # it holds health data, and HOME may be open to others
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": _DATABASE_FILE,
            "OPTIONS": {
                # WAL alone still gives lock errors when a read transaction turns into a write.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; "
                "PRAGMA journal_size_limit=67108864",
            },
            # Threads and child processes cannot share an in-memory database.
            "TEST": {"NAME": HOME / "test.sqlite3"},
        }
    }
DATABASES["default"]["CONN_MAX_AGE"] = None

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 10, "socket_connect_timeout": 5} if REDIS_URL else {"polling_interval": 0.2}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis to come back
CELERY_IMPORTS = ["foodsite.datasets.fan_out"] if REDIS_URL else []
CELERY_RESULT_BACKEND = REDIS_URL or None  # a chord counts its finished tasks there
CELERY_RESULT_BACKEND_TRANSPORT_OPTIONS = {"retry_policy": {"max_retries": 1}}
CELERY_RESULT_EXPIRES = 3600
CELERY_REDIS_SOCKET_TIMEOUT = CELERY_REDIS_SOCKET_CONNECT_TIMEOUT = 10
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1  # a busy worker leaves blocks to the idle ones
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False

# Built models, uploads and photos. Several machines share this folder.
MEDIA_ROOT = Path(env.str("FOODSITE_STORAGE", "") or HOME / "storage").expanduser().resolve()

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "foodsite.web.static_files.VersionedStorage"},
}

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 90 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 24 * 3600

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# Counted for each pair, so that a stranger's wrong guesses cannot lock the owner out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

# `foodsite evaluate NAME` runs the module's `evaluate` and prints through its `render`.
EVALUATIONS = {
    "share": "planner.evaluation",
    "ranking": "foodsite.catalogue.ranking_evaluation",
    "water": "sustainability.evaluation",
    "travel": "travel.evaluation",
    "foods": "foodsite.catalogue.foods_evaluation",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Its warnings quote addresses, and some of those are secret.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
