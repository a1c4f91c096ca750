import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from solver import indexes
from solver.engine.lexicon import Lexicon
from solver.engine.words import Tier
from solver.lexicons import lexicon_of
from tests.support import catch_up, make_list


class Shelf:
    """A list whose one word is its revision."""

    def __init__(self, folder):
        self.folder, self.revision, self.builds = folder, "one", 0
        self.while_building = lambda: None

    def build(self):
        self.builds += 1
        lexicon = Lexicon([(self.revision, Tier.COMMON)])
        self.while_building()
        return lexicon

    def read(self, revision=None):
        asked = revision or self.revision
        return indexes.open_or_build("7", self.build, asked, lambda: self.revision).text(0)

    def read_in_another_process(self):
        indexes._opened.clear()
        return self.read()

    @property
    def file(self):
        (path,) = self.folder.glob("indexes/*")
        return path


@pytest.fixture
def shelf(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    indexes._opened.clear()
    yield Shelf(tmp_path)
    indexes._opened.clear()


def test_an_index_is_built_once_for_a_revision_and_the_old_one_goes(shelf):
    assert (shelf.read(), shelf.read_in_another_process(), shelf.builds) == ("one", "one", 1)
    shelf.revision = "two"
    assert (shelf.read(), shelf.builds, ".two." in shelf.file.name) == ("two", 2, True)


def test_a_request_with_an_old_revision_gets_the_new_index_and_evicts_nothing(shelf):
    shelf.revision = "two"
    assert [shelf.read(revision) for revision in ("two", "one", "two", "one")] == ["two"] * 4
    assert shelf.builds == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: os.truncate(path, 0),
        lambda path: os.truncate(path, 100),
        lambda path: path.write_bytes(path.read_bytes().replace(b"one", b"own")),
        lambda path: path.rename(path.with_name("7.release.one.index")),
    ],
)
def test_an_index_that_cannot_be_used_is_built_again(shelf, damage):
    shelf.read()
    damage(shelf.file)
    assert (shelf.read_in_another_process(), shelf.builds) == ("one", 2)
    assert f".v{indexes.FORMAT}." in shelf.file.name


def test_an_index_of_another_format_is_replaced(shelf, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(indexes, "FORMAT", indexes.FORMAT + 1)
        shelf.read()
    shelf.read_in_another_process()
    assert (f".v{indexes.FORMAT}." in shelf.file.name, shelf.builds) == (True, 2)


def test_an_index_that_is_cut_short_while_it_is_mapped_is_not_read(shelf):
    shelf.read()
    os.truncate(shelf.file, 0)
    assert (shelf.read(), shelf.builds) == ("one", 2)


def test_an_index_that_cannot_be_written_stays_in_memory(shelf):
    (shelf.folder / "indexes").touch()
    assert (shelf.read(), shelf.read(), shelf.builds) == ("one", "one", 1)


def test_an_index_of_a_list_that_changed_meanwhile_passes_for_no_revision(shelf):
    shelf.while_building = lambda: setattr(shelf, "revision", "two")
    shelf.read()
    assert (shelf.read(), shelf.builds) == ("two", 2)


def test_those_who_wait_share_the_next_index_whatever_revision_they_asked_for(shelf):
    go_on = threading.Event()
    shelf.while_building = go_on.wait
    with ThreadPoolExecutor(5) as pool:
        reads = []
        for revision in ("one", "two", "three", "four", "five"):
            shelf.revision = revision
            reads.append(pool.submit(shelf.read, revision))
            time.sleep(0.05)
        go_on.set()
    assert [read.result() for read in reads[1:]] == ["five"] * 4
    assert shelf.builds == 2


def test_a_process_keeps_few_open_and_a_deleted_lists_index_goes(shelf, words):
    others = [make_list(f"list {number}", "wax") for number in range(7)]
    for word_list in others:
        lexicon_of(word_list)
        word_list.delete()
    assert len(indexes._opened) == indexes.MAX_OPEN
    catch_up()
    assert shelf.file.name.startswith(f"{words.pk}.")
