"""Secrets for links, cookies and programs, and the hashes by which they are stored."""

import hashlib
import secrets


def new() -> str:
    return secrets.token_urlsafe(16)


def digest(token: str) -> str:
    # A token is too random to guess, so a quick hash is enough.
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()
