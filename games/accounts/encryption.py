"""Stores a value so that only someone with its token can find or read it. The server keeps no token."""

import base64
from typing import TypeVar

import msgspec
from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac

T = TypeVar("T")


def row_id(token: str) -> str:
    return salted_hmac("row id", token, algorithm="sha256").hexdigest()


def encrypt(token: str, value: object) -> bytes:
    return _cipher(token).encrypt(msgspec.json.encode(value))


def decrypt(token: str, encrypted: bytes | memoryview, kind: type[T]) -> T:
    return msgspec.json.decode(_cipher(token).decrypt(bytes(encrypted)), type=kind)


def _cipher(token: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("cipher", token, algorithm="sha256").digest()))
