"""Results of speech models, kept on disk under a digest of everything that decides them."""

import hashlib
import uuid
from collections.abc import Callable
from contextlib import suppress

from audio.speech.files import cache_root

_CHECKSUM_BYTES = 32


def cached(kind: str, key: bytes, compute: Callable[[], bytes]) -> bytes:
    """The cache only saves time: a damaged entry is made again, and a full disk is no error."""
    name = hashlib.sha256(key).hexdigest()
    path = cache_root() / kind / name[:2] / name[2:]
    with suppress(OSError):
        entry = path.read_bytes()
        if entry[:_CHECKSUM_BYTES] == hashlib.sha256(entry[_CHECKSUM_BYTES:]).digest():
            return entry[_CHECKSUM_BYTES:]
    value = compute()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{uuid.uuid4().hex}")
        draft.write_bytes(hashlib.sha256(value).digest() + value)
        draft.replace(path)
    return value
