"""A conversation's records. Each has a checksum of its owner, key and value, tested when read."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Any

from mosaic.archive.store import Rows
from mosaic.errors import ArchiveError

_BYTES = "\0bytes"  # Bedrock's SDK takes files as bytes, which JSON lacks
# Priming the compressor with what every message says lets even a short one shrink.
_COMMON = (
    b'"type":"tool_result","tool_use_id":"tool_use","input":{"text","text":"reasoning_content":"'
    b'"tool_calls":[{"id":"call_","type":"function","function":{"name":"","arguments":"{\\"'
    b'{"role":"tool","tool_call_id":"{"role":"assistant","content":"{"role":"user","content":"'
)


class DamageError(ArchiveError):
    """A record is not as it was written, or is gone."""


class Records:
    def __init__(self, rows: Rows, conversation: str) -> None:
        self.rows, self.name = rows, json.dumps(conversation)
        self._seed = zlib.crc32(self.name.encode())

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        """The values of those keys that have one."""
        asked = {key.encode(): key for key in keys}
        found = self.rows.get(asked) if asked else {}
        checked = {key: self.checked(key, value) for key, value in found.items()}
        return {key: checked[spelled] for spelled, key in asked.items() if spelled in checked}

    def need(self, keys: Iterable[str]) -> list[bytes]:
        listed = list(keys)
        found = self.get(listed)
        if missing := [key for key in listed if key not in found]:
            raise self.damage(missing[0], "missing")
        return [found[key] for key in listed]

    def load(self, key: str) -> Any:
        return unpack(self.need([key])[0])

    def put(self, values: Mapping[str, bytes]) -> None:
        spelled = {key.encode(): value for key, value in values.items()}
        if spelled:
            self.rows.put({key: self._sum(key, value) + value for key, value in spelled.items()})

    def save(self, values: Mapping[str, object]) -> None:
        self.put({key: pack(value) for key, value in values.items()})

    def remove(self, keys: Iterable[str]) -> None:
        if spelled := [key.encode() for key in keys]:
            self.rows.remove(spelled)

    def checked(self, key: object, stored: object) -> bytes:
        if not (isinstance(key, bytes) and isinstance(stored, bytes)):
            raise self.damage(key, "damaged")
        if self._sum(key, value := stored[4:]) != stored[:4]:
            raise self.damage(key.decode(errors="replace"), "damaged")
        return value

    def damage(self, key: object, how: str) -> DamageError:
        return DamageError(
            f"record {key!r} of conversation {self.name} is {how}: "
            "run `mosaic archive check`, and go back to a backup"
        )

    def _sum(self, key: bytes, value: bytes) -> bytes:
        return zlib.crc32(value, zlib.crc32(key + b"\0", self._seed)).to_bytes(4)


def digest(value: object) -> str:
    return blake2b(encode(value), digest_size=12).hexdigest()


def encode(value: object) -> bytes:
    try:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_spell_bytes)
    except (TypeError, ValueError) as error:
        raise ArchiveError(f"only JSON data can be archived: {error}") from error
    return text.encode("utf-8", "surrogatepass")


def pack(value: object) -> bytes:
    packer = zlib.compressobj(wbits=-15, memLevel=4, zdict=_COMMON)
    return packer.compress(encode(value)) + packer.flush()


def unpack(packed: bytes) -> Any:
    try:
        data = zlib.decompressobj(wbits=-15, zdict=_COMMON).decompress(packed)
        return json.loads(data, object_hook=_read_bytes if b"\\u0000bytes" in data else None)
    except (zlib.error, ValueError) as error:
        raise DamageError(f"the archive holds a damaged record: {error}") from error


def _spell_bytes(value: object) -> dict[str, str]:
    if not isinstance(value, bytes):
        raise TypeError(f"a message holds a {type(value).__name__}")
    return {_BYTES: b64encode(value).decode()}


def _read_bytes(fields: dict[str, Any]) -> object:
    return b64decode(fields[_BYTES]) if fields.keys() == {_BYTES} else fields
