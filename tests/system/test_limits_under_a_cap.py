"""Input past each limit, sent to a real server that cannot have much memory."""

import gzip
import random

import pytest

from tests.support import PAGE, zipped
from tests.system.site import Visitor

pytestmark = pytest.mark.system
MEGABYTE = 1 << 20


def test_every_refusal_fits_in_memory_and_the_server_goes_on(new_site):
    site = new_site(WEB_CONCURRENCY="1", OPENBLAS_NUM_THREADS="1").start(memory_cap=600 * MEGABYTE)
    site.add_staff()
    staff = Visitor(site).log_in()
    word_files = [
        ("over the limit of 96 MB", gzip.compress(b"a" * 64 * MEGABYTE) * 40),
        ("over the limit of 96 MB", zipped({"a": b"a" * 200 * MEGABYTE})),
        ("more than 5,000,000 entries", gzip.compress(b"abc\n" * 20 * MEGABYTE)),
        ("more than 5,000,000 entries", gzip.compress(b"abc " * 15 * MEGABYTE)),
        ("a line of over 64 MB", gzip.compress(b"abc " * 20 * MEGABYTE)),
        ("more than 5,000,000 entries", gzip.compress(b"[" + b'"abc",' * 9 * MEGABYTE + b'""]')),
        ("1,000,000 arrays and objects", b"[ " * 15 * MEGABYTE),
        ("nested more than 20", b"[" * 100_000),
        ("more than 30,000 files", zipped(dict.fromkeys(map(str, range(30_001)), b""))),
    ]
    for cause, data in word_files:
        assert cause in staff.post("/admin/solver/wordlist/add/", name="big", file=data).text
    puzzle_files = [
        ("over the limit of 64 MB", zipped({"a.json": b" " * 200 * MEGABYTE})),
        ("more than 5,000,000 values", gzip.compress(b"[" + b'"ab",' * 9 * MEGABYTE + b'""]')),
        ("nested more than 20", b'{"a":' * 100_000),
    ]
    for cause, data in puzzle_files:
        assert cause in staff.post("/admin/puzzles/puzzle/add/", uploads=data).text

    chance = random.Random(1)
    letters = "abcdefghijklmnop"
    dense = " ".join("".join(chance.sample(letters, 5)) for _ in range(60_000))
    site.import_words("dense", dense)
    assert staff.get("/api/solve", sides="ab cd ef gh ij kl mn op", list="dense").status == 422
    assert staff.get("/puzzles/ab-cd-ef-gh-ij-kl-mn-op/", more=1, list="dense").status == 422
    assert staff.get(PAGE, played="a" * 5000).status == 400
    assert staff.get(PAGE, page=50_000_000).status == 200
    assert site.log.count("Booting worker") == 1
