"""From a path or a URL to its store."""

import os
import re
from pathlib import Path

from mosaic.archive.sqlite import SQLiteStore
from mosaic.archive.store import Store
from mosaic.errors import ConfigError
from mosaic.extras import needs

Location = str | os.PathLike[str]
# A Path leaves one slash. Settings in libpq's other form must not become a file's name either.
_URL = re.compile(r"\s*[A-Za-z][\w+.-]+:/|(?:.*\s)?(?:dbname|password)=")


def is_url(location: Location) -> bool:
    return bool(_URL.match(os.fspath(location)))


def resolved(location: Location) -> Path | str:
    """A file's absolute path, or a URL. No error quotes the location, which may hold a password."""
    if not isinstance(location, str | os.PathLike):
        raise ConfigError(f"path is a {type(location).__name__}: use a file's path or a URL")
    if location == ":memory:":
        raise ConfigError("an archive must outlive its connection: use a file's path or a URL")
    if not is_url(location):
        return Path(location).expanduser().absolute()
    if not (isinstance(location, str) and location.startswith(("postgresql://", "postgres://"))):
        raise ConfigError("an archive's URL must be a string that starts with postgresql://")
    return location


def store_at(location: Location) -> Store:
    if isinstance(where := resolved(location), Path):
        return SQLiteStore(where)
    with needs("postgres"):
        from mosaic.archive.postgres import PostgresStore
    return PostgresStore(where)


def label_of(location: Location) -> str:
    """Its store's label, which needs no connection."""
    if isinstance(where := resolved(location), Path):
        return str(where)
    with needs("postgres"):
        from mosaic.archive.postgres import without_password
    return without_password(where)
