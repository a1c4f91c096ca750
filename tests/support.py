"""One valid board, list and official puzzle, for each test to bend."""

import html
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from random import Random
from urllib.parse import urljoin

from django.contrib.auth.models import Permission, User
from django.core.cache import cache
from django.core.management import call_command
from django.template.loader import get_template
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from openpyxl import Workbook

from puzzles.drawing import half_typed_board
from puzzles.models import Puzzle
from puzzles.official.files import File
from puzzles.official.importing import import_files
from puzzles.solving import solve_if_stale
from puzzles.upkeep import upkeep
from solver.engine.board import Board
from solver.engine.languages import LANGUAGES
from solver.engine.words import Grade, Tier
from solver.lexicons import publish_changes
from solver.models import Evidence, pack_words
from solver.wordlists import built_in_lexicon, store_words

BOARD = "mna-leu-xdw-pig"
PAGE = f"/puzzles/{BOARD}/"
COMMON = "waxed dumpling exuding gawp palm palming dump nix wax gem glad"
WORDS = {
    **dict.fromkeys(COMMON.split(), Tier.COMMON),
    "unwaxed": Tier.UNCOMMON,
    "dimpling": Tier.COMMON,
    "dewaxed": Tier.RARE,
}


def make_list(name, words, language="en", **switches):
    if isinstance(words, str):
        words = dict.fromkeys(words.split(), Tier.COMMON)
    word_list = store_words(name, pack_words(words), LANGUAGES[language])
    for switch, value in switches.items():
        setattr(word_list, switch, value)
    word_list.save()
    if word_list.published:
        publish_changes()
        word_list.refresh_from_db()
    return word_list


def made_up_words(language, count):
    """Seeded words of that language's alphabet, none with a double letter."""
    chance, alphabet = Random(0), LANGUAGES[language].alphabet
    return sorted({"".join(chance.sample(alphabet, chance.randint(3, 9))) for _ in range(count)})


def common_words(sides):
    lexicon = built_in_lexicon()
    words = lexicon.words(lexicon.playable(Board.from_slug(sides)))
    return [word.text for word in words if word.grade is Grade.COMMON]


def whole_dictionary(sides=BOARD, also="", but=""):
    """A dictionary that counts as evidence, as it has the board's common words."""
    return sorted({*common_words(sides), *also.split()} - set(but.split()))


def add_evidence(sides=BOARD, **words):
    evidence = Evidence.objects.create(
        board=sides, words=" ".join(whole_dictionary(sides, **words))
    )
    publish_changes()
    return evidence


def store_board(board):
    """Put a board in the archive, even one with no answer."""
    puzzle = Puzzle.objects.create(identity=board.identity, sides=str(board))
    solve_if_stale([puzzle.pk])


def game_json(**changes):
    """A made-up puzzle in the game's format. A change to None removes the key."""
    fields = {
        "id": 1,
        "sides": ["MNA", "LEU", "XDW", "PIG"],
        "printDate": "2025-03-10",
        "par": 5,
        "ourSolution": ["UNWAXED", "DIMPLING"],
        "dictionary": ["WAXED", "UNWAXED", "DUMPLING", "DIMPLING", "PALM", "WAX", "MEDAL"],
    } | changes
    return json.dumps({key: value for key, value in fields.items() if value is not None}).encode()


def game_page(**changes):
    """A stand-in for the game's own page."""
    script = f"window.gameData = {game_json(**changes).decode()}"
    return f"<!doctype html><title>The game</title><script>{script}</script><h1>The game</h1>"


def import_puzzle(**changes):
    return import_files([File("puzzle.json", lambda: game_json(**changes))])


def import_bare(sides, day):
    import_puzzle(sides=sides.split("-"), printDate=day, dictionary=None, ourSolution=None)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def text_of(response):
    """What a reader sees."""
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


def draw(board, chain=()):
    return get_template("box.svg").template.module.box(board, chain)


def sketch(text):
    return draw(half_typed_board(text))


def chains(answers):
    return [" ".join(answer.words) for answer in answers]


def api(client, sides=BOARD, **parameters):
    return client.get("/api/solve", {"sides": sides, **parameters}).json()


def api_chains(client, sides=BOARD, **parameters):
    return [" ".join(answer["words"]) for answer in api(client, sides, **parameters)["answers"]]


def command(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def catch_up():
    """What a running server does by itself."""
    return sum(upkeep())


def link_to(response, label):
    """The address of the first link with that text or label."""
    for attributes, text in re.findall("(?s)<a ([^>]*)>(.*?)</a>", response.text):
        if label.lower() in f"{text} {re.findall('aria-label=.*', attributes)}".lower():
            address = html.unescape(re.search('href="([^"#]*)', attributes)[1])
            return urljoin(response.wsgi_request.path, address)
    raise AssertionError(f"No link says {label}")


def staff_client(client, *permissions):
    user = User.objects.create(username="limited", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(user)
    return client


def forget():
    """As if another worker answered next."""
    cache.clear()


def manage(folder, *arguments, installed=False, **environment):
    """A command in a process of its own, with that data folder."""
    program = ["-c", "from config.cli import main; main()"] if installed else ["manage.py"]
    base = {"PATH": os.environ["PATH"], "DATA_DIR": str(folder)}
    line = [sys.executable, *program, *map(str, arguments)]
    return subprocess.run(line, env=base | environment, capture_output=True, text=True, timeout=120)


def tiles(page):
    """The tiles of the hints as one line, such as `W____ D_______`."""
    rows = re.findall(r'(?s)<div class="tiles.*?<p>(.*?)</p>', page.text)
    return " ".join(re.sub("<[^>]*>", "", row) for row in rows)


def spreadsheet(kind, rows):
    """Return an .xlsx or an .ods file with these rows."""
    data = io.BytesIO()
    if kind == "xlsx":
        book = Workbook()
        for row in rows:
            book.active.append(row)
    else:
        book, sheet = OpenDocumentSpreadsheet(), Table(name="Sheet")
        book.spreadsheet.addElement(sheet)
        for row in rows:
            sheet.addElement(line := TableRow())
            for value in row:
                line.addElement(TableCell(valuetype="string", stringvalue=str(value)))
    book.save(data)
    return data.getvalue()
