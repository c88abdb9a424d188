"""A real OpenID Connect provider on a local port: Django OAuth Toolkit, with PKCE and single-use refresh tokens."""

import time
from contextlib import contextmanager
from threading import Thread

import django
import httpx2
from django.conf import settings
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from joserfc import jwk, jwt

CLIENT_ID, CLIENT_SECRET, CALLBACK = "citewell", "secret", "http://testserver/auth/callback"


class Provider:
    """Django is set up once in a process, so there can be only one."""

    def __init__(self, folder, port):
        self.issuer = f"http://127.0.0.1:{port}"
        self.key = jwk.RSAKey.generate_key(2048, auto_kid=True)
        self.is_down = False
        self._claims = {}
        self._set_up_django(folder)
        self._django = get_wsgi_application()

    def __call__(self, environ, start_response):
        if self.is_down:
            start_response("503 Service Unavailable", [])
            return [b"Down for maintenance"]
        return self._django({**environ, "REMOTE_USER": environ.get("HTTP_X_PERSON", "")}, start_response)

    def enrol(self, subject, *groups, **claims):
        self._claims[subject] = {"groups": list(groups), **claims}

    def authorize(self, login_page, subject):
        """Signs someone in, and gives the address to which their browser is sent back."""
        return httpx2.get(login_page, headers={"X-Person": subject}).headers["location"]

    def dismiss(self, subject):
        django.apps.apps.get_model("auth.User").objects.filter(username=subject).delete()

    def jwt(self, subject, *groups, key=None, **claims):
        """Signed with the provider's key, which would never put its name to the flawed ones."""
        now = int(time.time())
        usual = {"iss": self.issuer, "sub": subject, "aud": CLIENT_ID, "iat": now, "exp": now + 300, "groups": groups}
        claims = {name: value for name, value in (usual | claims).items() if value is not None}
        return jwt.encode({"alg": "RS256", "kid": self.key.kid}, claims, key or self.key)

    def _set_up_django(self, folder):
        apps = ["django.contrib.auth", "django.contrib.contenttypes", "oauth2_provider"]
        settings.configure(
            SECRET_KEY="for tests",
            ALLOWED_HOSTS=["127.0.0.1"],
            TIME_ZONE=None,  # Or Django changes the zone of the whole process.
            LOGGING_CONFIG=None,
            ROOT_URLCONF=__name__,
            INSTALLED_APPS=apps,
            MIGRATION_MODULES={app.rpartition(".")[2]: None for app in apps},
            DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "provider.db"}},
            SESSION_ENGINE="django.contrib.sessions.backends.signed_cookies",
            AUTHENTICATION_BACKENDS=["django.contrib.auth.backends.RemoteUserBackend"],
            MIDDLEWARE=[
                "django.contrib.sessions.middleware.SessionMiddleware",
                "django.contrib.auth.middleware.AuthenticationMiddleware",
                "django.contrib.auth.middleware.RemoteUserMiddleware",
            ],
            OAUTH2_PROVIDER={
                "OIDC_ENABLED": True,
                "OIDC_RSA_PRIVATE_KEY": self.key.as_pem(private=True).decode(),
                "PKCE_REQUIRED": True,
                "ROTATE_REFRESH_TOKEN": True,
                "SCOPES": dict.fromkeys(["openid", "profile", "email"], ""),
            },
        )
        django.setup()
        call_command("migrate", run_syncdb=True, verbosity=0)
        self._register_client()

    def _register_client(self):
        from django.urls import include, path
        from oauth2_provider.models import Application
        from oauth2_provider.oauth2_validators import OAuth2Validator
        from oauth2_provider.settings import oauth2_settings

        claims = self._claims

        class WithGroups(OAuth2Validator):
            oidc_claim_scope = None

            def get_additional_claims(self, request):
                return {"sub": request.user.username, **claims.get(request.user.username, {})}

        oauth2_settings.OAUTH2_VALIDATOR_CLASS = WithGroups
        urlpatterns.append(path("", include("oauth2_provider.urls")))
        Application.objects.create(
            client_id=CLIENT_ID,
            client_secret=CLIENT_SECRET,
            hash_client_secret=False,
            client_type="confidential",
            authorization_grant_type="authorization-code",
            redirect_uris=CALLBACK,
            algorithm="RS256",
            skip_authorization=True,
        )


urlpatterns = []


@contextmanager
def running_provider(folder):
    with ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler) as server:
        provider = Provider(folder, server.server_port)
        server.set_app(provider)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield provider
        finally:
            server.shutdown()
