"""The job that downloads one of the public runs."""

import httpx

from mosaic.errors import MosaicError
from mosaic.files import write


def download(url: str, output: str) -> None:
    try:
        response = httpx.get(url, follow_redirects=True, timeout=120).raise_for_status()
    except httpx.HTTPError as error:
        raise MosaicError(f"{url} cannot be downloaded: {error}") from None
    write(output, response.content)
