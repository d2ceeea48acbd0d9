"""A real OpenID server on loopback, from oidc-provider-mock.

That package has no PKCE and no form_post, and knows nothing of Apple's signed secret, so hooks add those.
"""

import threading
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import flask
import oidc_provider_mock
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from jinja2 import ChoiceLoader, DictLoader
from joserfc import jws, jwt
from joserfc.jwk import ECKey, OKPKey, RSAKey
from werkzeug.serving import make_server

from ladderhall.cli.server.providers import read_providers

_FORM_POST = """<form method="post" action="{{ to }}">
{% for name, value in answer.items() %}<input type="hidden" name="{{ name }}" value="{{ value }}">{% endfor %}
<button>Continue</button></form>"""


class OpenIdServer:
    def __init__(self, folder):
        self.apple_key, self.key_file = ECKey.generate_key("P-256"), folder / "AuthKey.p8"
        self.key_file.write_bytes(self.apple_key.as_pem(private=True))
        self.other_key = RSAKey.generate_key(2048, {"kid": "other"})
        self.challenges, self.apple_secrets = {}, []
        self.changed_claims, self.publishes_other_key = None, True
        self.discovered, self.redirects, self.key_fields = {}, {}, {}
        app = oidc_provider_mock.app(require_nonce=True)
        # Its own page takes a style sheet from another host.
        app.jinja_loader = ChoiceLoader(
            [DictLoader({"_base.html": "{% block content %}{% endblock %}"}), app.jinja_loader]
        )
        app.add_url_rule("/favicon.ico", "icon", lambda: ("", 204))
        app.add_url_rule("/<tenant>/v2.0/.well-known/openid-configuration", "tenant", self._discover_tenant)
        app.before_request(self._redirect)
        app.before_request(self._check_client)
        app.after_request(self._amend)
        self._server = make_server("127.0.0.1", 0, app, threaded=True)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()

    def settings(self, name, hall):
        if name == "APPLE":
            own = {"TEAM_ID": "TEAM123456", "KEY_ID": "KEY1234567", "KEY_FILE": str(self.key_file)}
        else:
            own = {"CLIENT_SECRET": "shared-secret"}
        given = {"ISSUER": self.url, "CLIENT_ID": name.lower(), **own}
        return {"LADDERHALL_PUBLIC_URL": hall} | {
            f"LADDERHALL_OPENID_{name}_{k}": v for k, v in given.items()
        }

    def serve(self, venue, name, path=""):
        issuer = {f"LADDERHALL_OPENID_{name}_ISSUER": self.url + path}
        venue.hall.providers = read_providers(self.settings(name, "https://hall") | issuer)

    @contextmanager
    def changing_claims(self, publish_key=True, **claims):
        """ID tokens get these claims, or lose those that are None, and are signed with a second key."""
        self.changed_claims, self.publishes_other_key = claims, publish_key
        try:
            yield
        finally:
            self.changed_claims = None

    def _redirect(self):
        to = self.redirects.get(flask.request.path)
        return to and flask.redirect(to)

    def _discover_tenant(self, tenant):
        return flask.redirect("/.well-known/openid-configuration")

    def _check_client(self):
        form = flask.request.form
        if flask.request.path != "/oauth2/token":
            return None
        if form.get("client_id") == "apple":
            self.apple_secrets.append(jwt.decode(form["client_secret"], self.apple_key, ["ES256"]))
        elif flask.request.authorization.password != "shared-secret":
            return {"error": "invalid_client"}, 401
        elif self.challenges.get(form["code"]) != create_s256_code_challenge(form["code_verifier"]):
            return {"error": "invalid_grant"}, 400
        return None

    def _amend(self, reply):
        path, query = flask.request.path, flask.request.args
        if path == "/.well-known/openid-configuration" and reply.is_json:
            return flask.jsonify(reply.json | self.discovered)
        if path == "/oauth2/authorize" and reply.location:
            answer = dict(parse_qsl(urlsplit(reply.location).query))
            self.challenges[answer.get("code")] = query.get("code_challenge")
            if query.get("response_mode") == "form_post":
                page = flask.render_template_string(_FORM_POST, to=query["redirect_uri"], answer=answer)
                return flask.make_response(page)
        if self.changed_claims is not None and path == "/oauth2/token":
            return flask.jsonify(id_token=self._signed_anew(reply.json["id_token"]))
        if self.changed_claims is not None and path == "/jwks" and self.publishes_other_key:
            # Telegram's set has keys of kinds that we do not accept.
            keys = [ECKey.generate_key("secp256k1"), OKPKey.generate_key("Ed25519"), self.other_key]
            return flask.jsonify(keys=[key.as_dict(private=False) | self.key_fields for key in keys])
        return reply

    def _signed_anew(self, id_token):
        claims = flask.json.loads(jws.extract_compact(id_token.encode()).payload) | self.changed_claims
        kept = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode({"alg": "RS256", "kid": "other"}, kept, self.other_key)
