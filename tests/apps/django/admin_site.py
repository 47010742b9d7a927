"""Django's stock admin on a free loopback port: admin_site.py DATABASE LANGUAGE USERS PASSWORD."""

import logging
import secrets
import sys

import django
from django.conf import settings

urlpatterns = []


def configure(database, language):
    apps = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
    settings.configure(
        ALLOWED_HOSTS=["localhost", "127.0.0.1"],
        DATABASES={
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": database,
                "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
            }
        },
        INSTALLED_APPS=[f"django.contrib.{app}" for app in apps],
        LANGUAGE_CODE=language,
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        # Tables straight from the models, and a cheap hash: both only save time.
        MIGRATION_MODULES=dict.fromkeys(apps),
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        ROOT_URLCONF=__name__,
        SECRET_KEY=secrets.token_hex(),
        STATIC_URL="/static/",
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {
                    "context_processors": [
                        "django.template.context_processors.request",
                        "django.contrib.auth.context_processors.auth",
                        "django.contrib.messages.context_processors.messages",
                    ]
                },
            }
        ],
        TIME_ZONE="UTC",
    )
    django.setup()


def populate(users, password):
    from django.contrib.auth.models import Group, User
    from django.core.management import call_command

    call_command("migrate", run_syncdb=True, verbosity=0)
    User.objects.create_superuser("admin", "admin@example.com", password)
    names = [f"user{number:03}" for number in range(1, users + 1)]
    User.objects.bulk_create(User(username=name, email=f"{name}@example.com") for name in names)
    Group.objects.bulk_create(Group(name=name) for name in ["Editors", "Reviewers", "Support"])


def serve():
    from django.contrib import admin
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.handlers.wsgi import WSGIHandler
    from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
    from django.http import HttpResponse
    from django.urls import path

    urlpatterns.append(path("admin/", admin.site.urls))
    urlpatterns.append(path("favicon.ico", lambda _request: HttpResponse(status=204)))
    logging.getLogger("django.server").setLevel(logging.ERROR)
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(StaticFilesHandler(WSGIHandler()))
    print(f"port {server.server_port}", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    database, language, users, password = sys.argv[1:]
    configure(database, language)
    populate(int(users), password)
    serve()
