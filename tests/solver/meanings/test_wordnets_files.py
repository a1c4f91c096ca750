"""WORDNET names another folder, whose files may be missing or damaged."""

import pytest

from solver.meanings.definitions import define
from solver.meanings.wordnet import ensure_index, why_no_meanings
from tests.solver.meanings.made_up import SYNSETS, write_wordnet
from tests.support import PAGE, command, text_of


def first_meaning(word):
    return next((meaning.text for meaning in define([word])[0].meanings), None)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_another_folder_is_read_with_any_line_ends(made_up_wordnet, newline):
    write_wordnet(made_up_wordnet, newline=newline)
    assert first_meaning("dumplings") == "a boiled ball of dough"


def test_a_change_to_the_files_shows_at_once(made_up_wordnet):
    assert first_meaning("nump") is None
    write_wordnet(made_up_wordnet, [*SYNSETS, ("n", "nump", "a fool")])
    assert first_meaning("nump") == "a fool"


def drop_the_last_line(path):
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("data.verb", lambda path: path.unlink(), "data.verb cannot be read"),
        ("data.noun", lambda path: path.write_bytes(b"\xff\xfe\0" * 9), "data.noun is damaged"),
        ("index.noun", lambda path: path.write_text("<html>"), "index.noun is damaged"),
        ("data.noun", drop_the_last_line, "names 4 meanings, and data.* has 3"),
        ("index.noun", drop_the_last_line, "names 3 meanings, and data.* has 4"),
    ],
)
def test_without_sound_files_the_site_works_and_the_admin_says_why(
    admin_client, words, made_up_wordnet, name, damage, cause
):
    damage(made_up_wordnet / name)
    assert cause in text_of(admin_client.get("/admin/"))
    for address in (
        *(
            PAGE,
            f"{PAGE}play/?hints=count,lengths,first,link",
            f"{PAGE}words/?define=wax",
            "/credits/",
        ),
        *("/make/?words=waxed,dumpling&clues=1", "/admin/solver/ruling/lookup/?word=wax"),
    ):
        assert admin_client.get(address, follow=True).status_code == 200
    assert admin_client.get("/api/define?word=wax").json()["meanings"] == []
    write_wordnet(made_up_wordnet)
    assert "no meanings" not in admin_client.get("/admin/").text


@pytest.mark.usefixtures("made_up_wordnet")
def test_a_damaged_index_is_built_again():
    ensure_index().write_bytes(b"no database" * 99)
    assert "was damaged" in why_no_meanings()
    assert first_meaning("geese") == "a farm bird that honks"


def test_setup_goes_on_without_it(db, settings, tmp_path):
    settings.WORDNET = str(tmp_path / "absent")
    assert "absent/index.noun cannot be read" in command("setup")


@pytest.mark.usefixtures("made_up_wordnet")
def test_the_command_prints_meanings_and_a_clue():
    assert command("define", "Geese", "nump") == (
        "GEESE (see goose)\n  noun: a farm bird that honks\n"
        "  clue: a farm bird that honks (plural)\nNUMP: no meaning is known.\n"
    )
