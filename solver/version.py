"""What marks derived data with the code that made it, so that nobody has to raise a number."""

import hashlib
from pathlib import Path


def fingerprint(folder: Path, *patterns: str) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for pattern in patterns for path in folder.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


VERSION = fingerprint(Path(__file__).parent, "engine/*.py", "lexicons.py", "data/*")
