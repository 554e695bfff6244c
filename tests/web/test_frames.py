"""The short cut for common frames must agree with another implementation, or stand aside."""

from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swapsite.server import frames

SIZES = st.sampled_from([0, 1, 3, 125, 126, 127, 4096, 65_535])
MASKS = st.binary(min_size=4, max_size=4)


def from_a_client(payload, mask, first=0x81):
    size = len(payload)
    length = bytes([0x80 + size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([first]) + length + mask + bytes(a ^ b for a, b in zip(payload, cycle(mask)))


def test_the_examples_in_rfc_6455():
    assert frames.text_in(bytes.fromhex("818537fa213d7f9f4d5158")) == b"Hello"
    assert frames.of_text(b"Hello") == bytes.fromhex("810548656c6c6f")


@given(SIZES, MASKS)
def test_one_whole_frame_is_read_and_no_more_or_less_is(size, mask):
    payload = (b"{swap}\0" * size)[:size]
    frame = from_a_client(payload, mask)

    assert frames.text_in(frame) == payload
    assert frames.text_in(frame[:-1]) is frames.text_in(frame + b"\x81") is None


@pytest.mark.parametrize(
    "data",
    [
        from_a_client(b"a part", b"mask", first=0x01),
        from_a_client(b"binary", b"mask", first=0x82),
        from_a_client(b"compressed", b"mask", first=0xC1),
        from_a_client(b"\xff not UTF-8", b"mask"),
        frames.of_text(b"not masked"),
        b"\x81\xfe\x00\x04\0\0\0\0long",  # A length that is longer than it need be.
    ],
)
def test_any_other_frame_is_left_to_autobahn(data):
    assert frames.text_in(data) is None


@pytest.mark.parametrize("size", [0, 90, 110, 3000])
async def test_text_of_any_length_and_alphabet_makes_the_round_trip(anyone, size):
    match, (host,) = await anyone.table(1, start=False, seats=2)

    async with host.socket(match) as socket:
        for words in ("a" * size, "ա" * (size // 2)):
            await socket.raw.send_str(f'{{"type":"ping","n":"{words}"}}')
            assert (await socket.until("pong"))["n"] == words
