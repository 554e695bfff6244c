"""Everything that varies comes from the environment. docs/settings.md lists what an operator may set."""

import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from swapsite import environment, inline_script

django_stubs_ext.monkeypatch()  # Lets annotations say ModelAdmin[Match].

_PACKAGE = Path(__file__).resolve().parent

DEBUG = os.environ.get("_SWAPSITE_DEBUG") == "True"
SECRET_KEY = environment.required("SWAPSITE_SECRET_KEY")
DATABASES = {"default": environment.database()}
REDIS_URL = environment.redis()
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2100  # A class list's preview has a field for each row.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
RATE_LIMITS = os.environ.get("SWAPSITE_RATE_LIMITS") != "off"
DATA_DIR = Path(os.environ.get("SWAPSITE_DATA_DIR", "."))
BACKUP_COMMAND = [sys.executable, "-m", "swapsite", "backup", "--data-dir", str(DATA_DIR)]
RESTORE_COMMAND = [sys.executable, "-m", "swapsite", "restore", "--data-dir", str(DATA_DIR), "--overwrite"]
HAS_PRIVATE_POSTGRES = environment.has_private_postgres()
METRICS_TOKEN = os.environ.get("SWAPSITE_METRICS_TOKEN", "")

# Addresses

PUBLIC_ORIGIN = environment.public_origin()
LISTENS_AT = os.environ.get("_SWAPSITE_LISTENS_AT", "http://127.0.0.1:8000")
HOST_IS_GIVEN = os.environ.get("_SWAPSITE_HOST_IS_GIVEN") == "True"
PUPILS_ORIGIN = environment.pupils_origin()
ALLOWED_HOSTS = ["*"]  # games.web.middleware.site_address checks the host.
TRUSTED_PROXIES = environment.trusted_proxies()
PROXY_IS_LOCAL = os.environ.get("SWAPSITE_PROXIES") == "local"
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_ORIGIN else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_ORIGIN.startswith("https:")
SECURE_PROXY_SSL_HEADER = ("PROXY_SCHEME", "https")  # No header: games.web.middleware.site_address sets it.
SECURE_HSTS_SECONDS = 180 * 86_400 if SESSION_COOKIE_SECURE else 0
SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # its preloading, would bind other sites of the operator's domain.
    "security.W008",  # The proxy that has the certificate redirects to HTTPS.
]
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
CSRF_FAILURE_VIEW = "games.web.errors.form_expired"
INLINE_SCRIPT = inline_script.SOURCE
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "img-src": ["'self'", "data:"],  # The second factor's QR code.
        "object-src": ["'none'"],
        "script-src": ["'self'", inline_script.CSP_HASH],
    }
}

# The application

ROOT_URLCONF = "swapsite.urls"
ASGI_APPLICATION = "swapsite.asgi.application"
HOOKS = "swapsite.hooks"
INSTALLED_APPS = [
    "games.web",
    "games.home",
    "games.owner",
    "games.moderation",
    "games.screens",
    "games.lessons",
    "games.tournaments",
    "games.events",
    "games.journey",
    "games.puzzles",
    "games.results",
    "games.matches",
    "games.notices",
    "games.groups",
    "games.accounts",
    "swapsite.former_apps.solo",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "games.web.middleware.static_files.serve_static_files",  # First, since it alone is async.
    "games.web.middleware.site_address.check_address",
    "django.middleware.security.SecurityMiddleware",
    "games.web.middleware.start_time.note_start_time",
    "games.web.middleware.database_connection.release_connection",
    "games.owner.middleware.note_first_arrival",
    "games.web.middleware.compression.Compression",
    *([] if DEBUG else ["csp.middleware.CSPMiddleware"]),  # Django's debug pages need inline styles.
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.middleware.no_store.no_store_by_default",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "games.web.middleware.repeated_forms.act_once",
    "games.web.middleware.late_cookies.keep_newer_cookies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "games.web.middleware.identity.IdentifyViewer",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.web.middleware.locale.use_players_locale",
    "games.web.middleware.site_address.keep_adults_on_https",
    "games.web.middleware.strangers.keep_the_door",
    "games.web.middleware.strangers.limit_what_is_stored",
    "games.web.middleware.other_players.offer_to_switch",
    "games.moderation.middleware.show_sanctions_first",
    "games.web.middleware.error_pages.ErrorPages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [
            _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.context_processors.every_page",
            ],
            "builtins": ["games.web.templatetags.form_key"],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "swapsite.static_storage.StaticStorage"}}
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("hy", "Հայերեն"), ("ru", "Русский"), ("es", "Español")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [_PACKAGE.parent / "games" / "locale"]
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "swapsite.logs.JsonLines", "shows_values": DEBUG}},
    "filters": {"expected": {"()": "swapsite.logs.SkipExpectedErrors"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "filters": ["expected"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "games": {"level": environment.log_level()},
        "django": {"handlers": [], "level": "ERROR"},  # Refused requests are not logged.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "channels_redis": {"level": "CRITICAL"},  # It would say each second that Redis is away.
        "psycopg": {"level": "ERROR"},
    },
}

# Mail and push

_MAIL = environment.mail()
CAN_SEND_MAIL = bool(_MAIL)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    os.environ.get("SWAPSITE_EMAIL_FROM") or f"swapsite@{urlsplit(PUBLIC_ORIGIN or LISTENS_AT).hostname}"
)
globals().update(_MAIL)
EXTRA_PUSH_ORIGINS = tuple(
    f"{each.rstrip('/')}/" for each in os.environ.get("SWAPSITE_PUSH_ORIGINS", "").split()
)

# Accounts

AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_HASHERS = ["games.accounts.hashers.ClassroomArgon2"]
SESSION_ENGINE = "games.accounts.sessions"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # Of the device's cookie too, counted from its last use.
ACCOUNT_ADAPTER = "games.accounts.views.allauth_adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "games.accounts.forms.allauth.LoginForm",
    "signup": "games.accounts.forms.allauth.SignupForm",
}
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # A guest is logged in, and may still sign up or log in.
ACCOUNT_CHANGE_EMAIL = True  # One address at a time.
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "notices"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "optional" if CAN_SEND_MAIL else "none"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_UNIQUE_EMAIL = False  # A parent's address may serve several children.
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
# Its counts are for one process, and would lock out a class. See accounts/rate_limits.py.
ACCOUNT_RATE_LIMITS = False
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "swapsite"
