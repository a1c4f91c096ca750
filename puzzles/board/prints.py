"""Words as numbers, so that a page can know a word when it is played, and spoil none.

`static/board/prints.js` works out the same numbers.
"""

import base64
import struct
import zlib
from collections.abc import Iterable


def print_of(text: str) -> int:
    return zlib.crc32(text.encode())


def packed_prints(texts: Iterable[str]) -> str:
    prints = sorted(map(print_of, texts))
    return base64.b64encode(struct.pack(f">{len(prints)}I", *prints)).decode()
