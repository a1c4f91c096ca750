import gc
import shutil
from datetime import datetime
from functools import cache

import pytest
from django.template.backends import jinja2
from django.test.signals import template_rendered
from filelock import FileLock
from hypothesis import HealthCheck, settings

from solver import built_in, lexicons
from solver.meanings import wordnet
from solver.wordlists import load_built_in
from tests.solver.meanings.made_up import write_wordnet
from tests.support import WORDS, forget, make_list

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def nothing_remembered():
    forget()


@pytest.fixture(autouse=True)
def pages_report_their_context(monkeypatch):
    """The test client then has `response.context`, as it does for Django's own templates."""

    def render(template, context=None, request=None, render=jinja2.Template.render):
        template_rendered.send(template, template=template.template, context=context or {})
        return render(template, context, request)

    monkeypatch.setattr(jinja2.Template, "render", render)


@pytest.fixture(scope="session", autouse=True)
def built_in_file_is_read_once():
    """Dozens of tests index a list, which reads the file. One that swaps the file is still seen."""

    def remembering(read):
        remembered = cache(lambda data: read())
        return lambda: remembered(built_in.BUILT_IN_FILE.read_bytes())

    with pytest.MonkeyPatch.context() as patch:
        for name in ("built_in_words", "built_in_costs"):
            reader = remembering(getattr(built_in, name))
            patch.setattr(built_in, name, reader)
            patch.setattr(lexicons, name, reader)
        yield


@pytest.fixture(scope="session", autouse=True)
def wordnet_is_indexed_once(tmp_path_factory, worker_id):
    """The first worker to need the installed WordNet builds its index, and the rest copy it."""
    base, build = tmp_path_factory.getbasetemp(), wordnet._try_to_build
    shared = (base if worker_id == "master" else base.parent) / "wordnet.sqlite3"

    def build_or_copy(folder, path):
        if folder != wordnet.BUNDLED:
            return build(folder, path)
        with FileLock(f"{shared}.lock"):
            if not shared.exists():
                build(folder, shared)
        path.parent.mkdir(exist_ok=True)
        return shutil.copy(shared, path)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wordnet, "_try_to_build", build_or_copy)
        yield


@pytest.fixture
def no_search(monkeypatch):
    """Call it, and any search from then on fails the test."""
    return lambda: monkeypatch.delattr("solver.engine.search.solve")


@pytest.fixture
def words(db):
    """A small default list, for the board `support.BOARD`."""
    return make_list("small", WORDS, uses_evidence=True)


@pytest.fixture
def english(db):
    return load_built_in()


@pytest.fixture
def without_our_meanings(monkeypatch, tmp_path):
    monkeypatch.setattr("solver.meanings.definitions.OUR_FOLDER", tmp_path)


@pytest.fixture
def made_up_wordnet(settings, tmp_path, without_our_meanings):
    settings.WORDNET = str(write_wordnet(tmp_path / "wordnet"))
    return tmp_path / "wordnet"


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr("django.utils.timezone.now", lambda: datetime.fromisoformat(moment))

    return set_to


def pytest_collection_finish():
    gc.set_threshold(50_000)
    gc.freeze()  # or every full collection walks all that Django and pytest have loaded
