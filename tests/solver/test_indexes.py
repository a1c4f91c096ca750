import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from solver import indexes, lexicons
from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.engine.errors import Budget, InputError
from solver.engine.languages import LANGUAGES
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.words import Tier
from solver.lexicons import lexicon_of, publish_changes
from solver.models import Ruling, WordList, pack_words
from solver.wordlists import store_words
from tests.support import (
    BOARD,
    add_evidence,
    api,
    api_chains,
    catch_up,
    import_puzzle,
    make_list,
    whole_dictionary,
)


class Shelf:
    """An index of one word."""

    def __init__(self, folder):
        self.folder, self.builds = folder, 0
        self.while_building = lambda: None

    def build(self):
        self.builds += 1
        lexicon = Lexicon([("one", Tier.COMMON)])
        self.while_building()
        return lexicon

    def read(self):
        return indexes.open_or_build("7", self.build).text(0)

    def read_in_another_process(self):
        indexes._opened.clear()
        return self.read()

    @property
    def file(self):
        (path,) = self.folder.glob("indexes/*.index")
        return path


@pytest.fixture
def shelf(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    indexes._opened.clear()
    yield Shelf(tmp_path)
    indexes._opened.clear()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: os.truncate(path, 0),
        lambda path: os.truncate(path, 100),
        lambda path: path.write_bytes(path.read_bytes().replace(b"one", b"own")),
        lambda path: path.rename(path.with_name(f"7.v{indexes.FORMAT + 1}.index")),
    ],
)
def test_an_index_that_cannot_be_used_is_built_again(shelf, damage):
    shelf.read()
    damage(shelf.file)
    assert shelf.read_in_another_process() == "one"
    assert shelf.builds == 2
    indexes.remove_all_but({"7"})
    assert shelf.file.name == f"7.v{indexes.FORMAT}.index"


def test_an_index_that_is_cut_short_while_it_is_mapped_is_not_read(shelf):
    shelf.read()
    os.truncate(shelf.file, 0)
    assert shelf.read() == "one"
    assert shelf.builds == 2


def test_an_index_that_cannot_be_written_stays_in_memory(shelf):
    (shelf.folder / "indexes").touch()
    assert shelf.read() == "one"
    assert shelf.read() == "one"
    assert shelf.builds == 1


def test_those_who_ask_together_share_one_build(shelf):
    shelf.while_building = lambda: time.sleep(0.1)
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(lambda _: shelf.read(), range(5))) == ["one"] * 5
    assert shelf.read_in_another_process() == "one"
    assert shelf.builds == 1


def test_a_process_keeps_few_open_and_only_current_indexes_stay(shelf, words):
    for number in range(indexes.MAX_OPEN + 1):
        lexicon_of(word_list := make_list(f"list {number}", "wax"))
        word_list.delete()
    assert len(indexes._opened) == indexes.MAX_OPEN
    lexicon_of(words)
    replaced = make_list("small", "gem")
    catch_up()
    assert shelf.file.name.startswith(replaced.next_index_name)


def test_a_request_with_an_old_revision_gets_the_new_index(shelf, words, monkeypatch):
    make_list("small", "gem")
    publish_changes()
    monkeypatch.delattr("solver.lexicons.build_lexicon")
    assert lexicon_of(words).text(0) == "gem"


def upload(admin_client, word_list):
    file = SimpleUploadedFile("words.txt", b"unwaxed\ndimpling")
    preview = admin_client.post(f"/admin/solver/wordlist/{word_list.pk}/replace/", {"file": file})
    admin_client.post(re.search(r'action="([^"]*/confirm/[^"]*)"', preview.text)[1])


def import_evidence(admin_client, word_list):
    import_puzzle(dictionary=whole_dictionary(also="unwaxed dimpling", but="waxed dumpling"))


@pytest.mark.parametrize("change", [upload, import_evidence])
def test_visitors_keep_the_old_index_until_the_new_is_ready(
    admin_client, words, monkeypatch, change
):
    def build_with_a_visitor(word_list, build=lexicons._index_list):
        seen.append(api_chains(admin_client, list="small")[0])
        return build(word_list)

    seen = []
    catch_up()
    monkeypatch.setattr(lexicons, "_index_list", build_with_a_visitor)
    change(admin_client, words)
    assert api_chains(admin_client, list="small") == ["unwaxed dimpling"]
    assert seen == ["waxed dumpling"]


def test_upkeep_publishes_what_a_killed_process_left(client, words):
    catch_up()
    store_words("small", pack_words(dict.fromkeys(["unwaxed", "dimpling"], Tier.COMMON)))
    assert api_chains(client)[0] == "waxed dumpling"
    catch_up()
    assert api_chains(client) == ["unwaxed dimpling"]


def test_a_ruling_shows_at_once_and_leaves_the_index_alone(client, words, monkeypatch):
    catch_up()
    monkeypatch.delattr("solver.lexicons.build_lexicon")
    Ruling.objects.create(word="waxed", verdict="blocked")
    Ruling.objects.create(word="awaxed", verdict="common")
    assert api_chains(client)[0] == "awaxed dumpling"
    assert "waxed" not in client.get("/api/words", {"sides": BOARD}).json()["words"]
    Ruling.objects.all().delete()
    catch_up()
    assert api_chains(client)[0] == "waxed dumpling"


@pytest.mark.parametrize("seed", range(20))
def test_rulings_give_the_answers_of_a_list_that_has_them_built_in(seed):
    chance, board = Random(seed), Board.from_slug("ab-cd-ef" if seed % 2 else "ab-cd-ea")
    texts = sorted({"".join(chance.choices("abcdefz", k=chance.randint(3, 5))) for _ in range(150)})
    words = {text: chance.choice(list(Tier)) for text in texts[::2]}
    costs = {text: len(text) + chance.randrange(5) for text in texts}
    verdicts = [None, *Tier] if seed % 3 else [None]
    rulings = {text: chance.choice(verdicts) for text in chance.sample(texts, 40)}
    ruled = Lexicon(words.items(), costs.get).ruled(rulings)
    kept = [(text, tier) for text, tier in (words | rulings).items() if tier is not None]
    whole = Lexicon(kept, (costs | {text: len(text) for text in rulings}).get)
    assert ruled.playable_words(board) == whole.playable_words(board) != []
    for query in (*map(Query, Order), Query(one_more=True), Query(containing=min(rulings))):
        assert solve(ruled, board, query, Budget()) == solve(whole, board, query, Budget())


def test_lists_that_are_revised_together_keep_their_own_indexes(client, words):
    make_list("other", "unwaxed dimpling", uses_evidence=True)
    add_evidence("tia-hrl-gec-mwp")
    catch_up()
    assert api_chains(client, list="other") == ["unwaxed dimpling"] != api_chains(client)


def test_a_list_takes_a_new_language_together_with_its_index(client, words):
    catch_up()
    Ruling.objects.create(word="dumpling", verdict="blocked", word_list=words)
    store_words("small", pack_words({"мир": None, "река": None}), LANGUAGES["ru"])
    assert api_chains(client)[0] == "unwaxed dimpling"
    assert "lacks" in api(client, "мрк-иеа")["error"]
    catch_up()
    assert api_chains(client, "мрк-иеа") == ["мир река"]
    assert Ruling.objects.get().language_code == "ru"


def test_a_request_never_meets_an_index_of_another_language(shelf, words):
    catch_up()
    make_list("small", "мир река", "ru")
    with pytest.raises(InputError, match="is changing its language"):
        lexicon_of(words)


def test_a_slow_publisher_does_not_undo_a_later_one(client, words, monkeypatch):
    def build_slowly(word_list, build=lexicons._index_list):
        monkeypatch.setattr(lexicons, "_index_list", build)
        lexicon = build(word_list)
        make_list("small", "unwaxed dimpling")
        return lexicon

    catch_up()
    store_words("small", pack_words({"dewaxed": None, "dumpling": None}))
    monkeypatch.setattr(lexicons, "_index_list", build_slowly)
    publish_changes()
    assert api_chains(client) == ["unwaxed dimpling"]


def test_saving_an_old_copy_of_a_list_leaves_visitors_on_the_latest_index(client, words):
    catch_up()
    words.refresh_from_db()
    latest = make_list("small", "unwaxed dimpling")
    words.save()
    assert WordList.objects.get().published == latest.published
