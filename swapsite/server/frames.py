"""The one kind of WebSocket frame that play is made of: whole, short text. Autobahn has all the others."""

_FINAL_TEXT, _MASKED, _16_BIT_LENGTH = 0x81, 0x80, 126


def of_text(payload: bytes) -> bytes | None:
    """As a server sends it."""
    size = len(payload)
    if size < _16_BIT_LENGTH:
        return bytes((_FINAL_TEXT, size)) + payload
    return bytes((_FINAL_TEXT, _16_BIT_LENGTH)) + size.to_bytes(2) + payload if size < 65_536 else None


def text_in(data: bytes) -> bytes | None:
    """The payload, if this is exactly one such frame from a client, and holds only ASCII."""
    if len(data) < 6 or data[0] != _FINAL_TEXT or not _MASKED <= data[1] <= _MASKED + _16_BIT_LENGTH:
        return None
    is_long = data[1] == _MASKED + _16_BIT_LENGTH
    size, start = (int.from_bytes(data[2:4]), 8) if is_long else (data[1] - _MASKED, 6)
    if len(data) != start + size or is_long != (size >= _16_BIT_LENGTH):
        return None
    mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
    payload = (int.from_bytes(data[start:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None
