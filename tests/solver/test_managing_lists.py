import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.test import Client
from django.utils import timezone

from solver.models import Contents, Ruling, WordList
from tests.support import (
    BOARD,
    PAGE,
    WORDS,
    api,
    api_chains,
    catch_up,
    command,
    link_to,
    make_list,
    staff_client,
    text_of,
)

LISTS = "/admin/solver/wordlist/"


def upload(client, address, data, **fields):
    return client.post(address, {"file": SimpleUploadedFile("words.txt", data), **fields})


def confirm(client, preview):
    return client.post(re.search(r'action="([^"]*/confirm/[^"]*)"', preview.text)[1], follow=True)


def act(client, action, *word_lists):
    chosen = [word_list.pk for word_list in word_lists]
    return client.post(LISTS, {"action": action, "_selected_action": chosen}, follow=True)


def test_an_upload_is_previewed_and_changes_nothing_until_it_is_confirmed(admin_client, words):
    preview = upload(admin_client, f"{LISTS}add/", b"waxed\ndumpling\nParis\nox", name="club")
    assert "would have 2 words" in text_of(preview)
    assert "proper noun 1 Paris" in text_of(preview)
    assert not WordList.objects.named("club").exists()
    confirm(admin_client, preview)
    assert api_chains(admin_client, list="club") == ["waxed dumpling"]
    assert "already saved" in text_of(confirm(admin_client, preview))


def test_the_preview_shows_the_layout_and_staff_choose_another(admin_client, words):
    def again(page, **fields):
        address = re.search(r'action="([^"]*/confirm/[^"]*)"', page.text)[1]
        return admin_client.post(address, {"again": 1, **fields})

    data = b"word,plural\nbump,bumps\ncafe,cafes"
    preview = upload(admin_client, f"{LISTS}add/", data, name="club")
    assert "A table. The words are in column 1." in preview.text
    assert "Column 1 Column 2 word plural bump bumps" in text_of(preview)
    failed = again(preview, layout="json")
    assert "JSON is damaged" in failed.text
    assert "Save these" not in failed.text
    confirm(admin_client, again(failed, column=2))
    assert list(dict(WordList.objects.get(name="club").read_words())) == ["bumps", "cafes"]


def test_signing_in_again_from_a_preview_leads_back_to_it(admin_client, admin_user, words):
    preview = upload(admin_client, f"{LISTS}add/", "año".encode(), name="club", language="es")
    admin_client.logout()
    login = confirm(admin_client, preview).redirect_chain[-1][0]
    again = admin_client.post(login, {"username": "admin", "password": "password"}, follow=True)
    assert "would have 1 word in Spanish" in text_of(again)
    assert "now has 1 word" in confirm(admin_client, again).text


def test_save_shows_the_preview_again_if_an_option_has_changed(admin_client, words):
    def save(page):
        address = f"{LISTS}confirm/{page.context['draft'].pk}/"
        return admin_client.post(address, {"language": "en", "keep_capitalised": "on"}, follow=True)

    again = save(upload(admin_client, f"{LISTS}add/", b"wax\ngem\nParis", name="club"))
    assert "an option had changed" in again.text
    assert WordList.objects.count() == 1
    assert "now has 3 words" in save(again).text


def test_a_stale_preview_does_not_overwrite_a_newer_upload_unasked(admin_client, words):
    preview = upload(admin_client, f"{LISTS}{words.pk}/replace/", b"wax")
    make_list("small", "gem palm")
    again = confirm(admin_client, preview)
    assert "someone has replaced" in again.text
    assert "in place of its 2" in text_of(again)
    assert WordList.objects.get().size == 2
    Ruling.objects.create(word="gem", verdict="blocked")
    assert "now has 1 word" in confirm(admin_client, again).text


def test_a_refusal_stays_in_the_admin_with_a_way_back(admin_client, client, words):
    large = admin_client.post(f"{LISTS}add/", CONTENT_LENGTH=str(70 << 20))
    assert large.status_code == 413
    assert link_to(large, "Go back") == f"{LISTS}add/"
    denied = staff_client(client, "view_wordlist").get(f"{LISTS}add/")
    assert denied.status_code == 403
    assert link_to(denied, "Go back") == "/admin/"
    assert all("Log out" in page.text for page in (large, denied))


def test_what_is_in_order_has_no_red_cross_and_what_is_behind_no_green_tick(admin_client, words):
    admin_client.post("/", {"sides": BOARD})
    make_list("small", "wax")
    for address in (LISTS, "/admin/puzzles/puzzle/"):
        page = admin_client.get(address).text
        assert "icon-no" not in page
        assert 'class="warning">Behind a change' in page


def test_an_upload_that_has_expired_says_that_nothing_was_saved(admin_client, words, set_clock):
    preview = upload(admin_client, f"{LISTS}add/", b"wax", name="club")
    set_clock((timezone.now() + timedelta(hours=25)).isoformat())
    assert "Nothing was saved: that upload has expired" in confirm(admin_client, preview).text
    assert WordList.objects.count() == 1


def test_staff_who_may_only_add_end_on_a_page_that_they_may_see(client, words):
    staff_client(client, "add_wordlist")
    page = confirm(client, upload(client, f"{LISTS}add/", b"wax\ngem", name="club"))
    assert page.status_code == 200
    assert "now has 2 words" in page.text


def test_an_upload_does_not_replace_a_list_that_took_its_name_meanwhile(admin_client):
    preview = upload(admin_client, f"{LISTS}add/", b"wax", name="club")
    make_list("Club", "gem bump")
    assert "Nothing was saved: meanwhile" in confirm(admin_client, preview).text
    assert WordList.objects.get().size == 2


def test_only_one_list_can_be_made_the_default(admin_client, words):
    assert "exactly one" in act(admin_client, "make_default", words, make_list("a", "wax")).text


def test_the_checkbox_keeps_capitalised_words(admin_client):
    preview = upload(admin_client, f"{LISTS}add/", b"wax\ngem\nParis", name="a", keep_capitalised=1)
    assert "would have 3 words" in text_of(preview)


def test_replacing_changes_the_answers_and_keeps_the_rulings(admin_client, words):
    Ruling.objects.create(word="dumpling", verdict="blocked", word_list=words)
    admin_client.post("/", {"sides": BOARD})
    assert api_chains(admin_client)[0] == "unwaxed dimpling"
    data = b"waxed\ndumpling\ndumpaling"
    confirm(admin_client, upload(admin_client, f"{LISTS}{words.pk}/replace/", data))
    assert api_chains(admin_client) == ["waxed dumpaling"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("SMALL", b"wax", "has this name"),
        ("Official", b"wax", "own dict"),
        ("a\tb", b"wax", "unprintable"),
        ("a", b"\0\1\0\0", "binary"),
    ],
)
def test_a_refused_upload_names_the_cause(admin_client, words, name, data, cause):
    assert cause in text_of(upload(admin_client, f"{LISTS}add/", data, name=name))


def test_a_download_uploads_again_to_the_same_words_and_tiers(admin_client, words):
    data = admin_client.get(f"{LISTS}{words.pk}/download/").content
    confirm(admin_client, upload(admin_client, f"{LISTS}add/", data, name="again"))
    assert dict(WordList.objects.get(name="again").read_words()) == WORDS


def test_a_copy_has_the_words_switches_and_rulings(admin_client, words):
    Ruling.objects.create(word="dumpling", verdict="blocked", word_list=words)
    act(admin_client, "copy", words)
    assert "to “small copy”" in act(admin_client, "copy", words).text
    assert WordList.objects.count() == 2
    LogEntry.objects.update(action_time=timezone.now() - timedelta(minutes=1))
    act(admin_client, "copy", words)
    copy = WordList.objects.get(name="small copy 2")
    assert dict(copy.read_words()) == WORDS
    assert copy.uses_evidence
    assert copy.is_default is False
    assert api_chains(admin_client, list="small copy") == api_chains(admin_client)


def test_another_default_changes_the_answers_and_the_archive(admin_client, words):
    other = make_list("other", "unwaxed dimpling", is_hidden=True)
    admin_client.post("/", {"sides": BOARD})
    act(admin_client, "make_default", other)
    assert api(admin_client)["list"] == "other"
    catch_up()
    assert "UNWAXED DIMPLING" in text_of(admin_client.get("/archive/"))


def test_a_hidden_list_is_not_for_players(client, words):
    make_list("secret", "waxed dumpling", is_hidden=True)
    assert api(client, list="secret")["error"].endswith("The lists are: small.")
    assert "secret" not in client.get(PAGE).text
    assert "WAXED DUMPLING" in command("solve", BOARD, "--list", "secret")


def test_the_default_can_be_neither_hidden_nor_deleted(admin_client, words):
    hiding = admin_client.post(f"{LISTS}{words.pk}/change/", {"name": "small", "is_hidden": "on"})
    deleting = admin_client.post(f"{LISTS}{words.pk}/delete/", {"post": "yes"})
    assert all("Make another list the default first" in page.text for page in (hiding, deleting))
    assert len(WordList.objects.visible()) == 1


def test_deleting_a_list_takes_its_words_and_solutions(admin_client, words):
    other = make_list("other", "waxed dumpling")
    admin_client.post("/", {"sides": BOARD})
    api(admin_client, list="other")
    admin_client.post(f"{LISTS}{other.pk}/delete/", {"post": "yes"})
    assert [contents.word_list for contents in Contents.objects.all()] == [words]


@pytest.mark.parametrize("page", ["", "{pk}/change/", "{pk}/delete/"])
def test_a_lists_pages_never_load_its_words(
    admin_client, words, page, django_assert_max_num_queries
):
    with django_assert_max_num_queries(16) as captured:
        assert admin_client.get(LISTS + page.format(pk=words.pk)).status_code == 200
    assert not any("solver_contents" in query["sql"] for query in captured)


def test_staff_who_may_only_view_change_nothing(client, django_user_model, words):
    viewer = django_user_model.objects.create(username="viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_wordlist"))
    client.force_login(viewer)
    for address in (f"{LISTS}add/", f"{LISTS}{words.pk}/replace/", "/admin/puzzles/puzzle/add/"):
        assert upload(client, address, b"wax", name="new").status_code == 403
    for action in ("copy", "make_default"):
        assert action not in client.get(LISTS).text
    assert client.get("/admin/solver/ruling/lookup/").status_code == 403
    viewer.user_permissions.clear()
    assert client.get(f"{LISTS}{words.pk}/download/").status_code == 403


@pytest.mark.parametrize(("page", "permission"), [("add/", "change"), ("{pk}/replace/", "add")])
def test_confirming_an_upload_needs_the_permission_to_make_it(
    admin_client, words, page, permission
):
    preview = upload(admin_client, LISTS + page.format(pk=words.pk), b"wax", name="new")
    assert confirm(staff_client(Client(), f"{permission}_wordlist"), preview).status_code == 403
    assert [word_list.size for word_list in WordList.objects.all()] == [len(WORDS)]


def test_a_lists_name_stays_text(admin_client, words):
    name = '=<b>"x"</b>;é'
    odd = make_list(name, "waxed dumpling")
    for page in (admin_client.get(PAGE, {"list": name}), admin_client.get(LISTS)):
        assert name in text_of(page)
        assert '<b>"x"' not in page.text
    download = admin_client.get(f"{LISTS}{odd.pk}/download/")
    assert download["Content-Disposition"] == 'attachment; filename="bxbe.csv"'


def test_the_command_imports_with_a_progress_bar_on_a_terminal(db, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    (tmp_path / "list").write_text("waxed\ndumpling\nParis")
    assert "club: 2 words.\nDropped 1, capitalised" in command(
        "import_words", "club", tmp_path / "list"
    )
    assert "100%" in capsys.readouterr().err
    command("import_words", "CLUB", tmp_path / "list", "--keep-capitalised")
    assert WordList.objects.get().size == 3


def test_the_command_takes_a_layout(db, tmp_path):
    (tmp_path / "list").write_text("bump,noun\ncafe,noun")
    assert "2 words" in command("import_words", "club", tmp_path / "list")
    output = command("import_words", "club", tmp_path / "list", "--layout=words")
    assert "3 words" in output
    assert "Layout: Every word" in output


def test_a_failed_or_interrupted_import_leaves_the_list_whole(words, tmp_path, monkeypatch):
    with pytest.raises(CommandError, match="No such file"):
        command("import_words", "small", tmp_path / "list")

    def interrupt(*args):
        raise KeyboardInterrupt

    (tmp_path / "list").write_text("wax")
    monkeypatch.setattr(Contents, "save", interrupt)
    with pytest.raises(KeyboardInterrupt):
        command("import_words", "small", tmp_path / "list")
    assert WordList.objects.get().size == len(WORDS)
    assert dict(words.read_words()) == WORDS
