"""Words as checksums, so that the play page can judge a word without giving any away.

`static/board/checksums.js` works out the same numbers.
"""

import base64
import struct
import zlib
from collections.abc import Iterable


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def pack_checksums(texts: Iterable[str]) -> str:
    checksums = sorted(map(checksum, texts))
    return base64.b64encode(struct.pack(f">{len(checksums)}I", *checksums)).decode()
