import os
import uuid
from urllib.parse import urlsplit

import psycopg
import pytest
from filelock import FileLock

from tests.system.site import Site


@pytest.fixture
def database():
    """The environment for a new database: on PostgreSQL if DATABASE_URL is set, else SQLite."""
    url = os.environ.get("DATABASE_URL", "")
    if not url.startswith("postgres"):
        yield {}
        return
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def seed(tmp_path_factory, worker_id):
    """A data folder with the built-in list and its indexes, made once for all the workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "seed"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            site = Site(folder).start()
            site.stop()
            site.run("refresh")
            site.run("make")
    return folder / "data"


@pytest.fixture
def new_site(tmp_path, database, seed):
    sites = []

    def make(**options):
        sites.append(Site(tmp_path / f"site{len(sites)}", **({"seed": seed} | database | options)))
        return sites[-1]

    yield make
    for site in sites:
        site.stop()
    for site in sites:
        assert not site.server or "Traceback" not in site.log
