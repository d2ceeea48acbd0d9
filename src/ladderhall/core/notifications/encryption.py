"""Encrypts a message for one browser (RFC 8291), and identifies the hall to a push service (RFC 8292).

Its libraries are slow to import, so import it only where it is used.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from joserfc import jwt
from joserfc.jwk import ECKey

from ladderhall.core.refusal import Refusal

_CURVE = ec.SECP256R1()
_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
# Half of the most that a service may accept, to allow for its clock.
_TOKEN_HOURS = 12


def public_key(secret: str) -> str:
    """What a browser takes as its `applicationServerKey`."""
    point = _key(secret).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


@lru_cache(maxsize=64)
def authorization(secret: str, origin: str, contact: str | None, hour: int) -> str:
    """`hour` counts from 1970. One token serves all through it, so that the service can cache its check."""
    claims = {"aud": origin, "exp": (hour + _TOKEN_HOURS) * 3600} | ({"sub": contact} if contact else {})
    token = jwt.encode({"alg": "ES256"}, claims, ECKey.import_key(_key(secret)))
    return f"vapid t={token}, k={public_key(secret)}"


def encrypted(message: bytes, p256dh: str, auth: str) -> bytes:
    """Each message has a key and a salt of its own."""
    own = ec.generate_private_key(_CURVE)
    return bytes(http_ece.encrypt(message, private_key=own, dh=_bytes(p256dh), auth_secret=_bytes(auth)))


def require_keys(p256dh: str, auth: str) -> None:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point := _bytes(p256dh))
        usable = (len(point), len(_bytes(auth))) == (65, 16)
    except ValueError:
        usable = False
    if not usable:
        raise Refusal("invalid_request.push_keys")


def _key(secret: str) -> ec.EllipticCurvePrivateKey:
    """Any long random number will do, so making the hall's secret needs no library."""
    return ec.derive_private_key(int(secret, 16) % (_ORDER - 1) + 1, _CURVE)


def _bytes(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")
