import os
import uuid
from urllib.parse import urlsplit

import psycopg
import pytest
from filelock import FileLock

from tests.system.site import Site

SERVER = os.environ.get("DATABASE_URL", "")
IS_POSTGRESQL = SERVER.startswith("postgres")
SEED = "test_seed"


def on_the_server(statement):
    with psycopg.connect(SERVER, autocommit=True) as connection:
        connection.execute(statement)


def environment_for(name):
    return {"DATABASE_URL": urlsplit(SERVER)._replace(path=f"/{name}").geturl()}


@pytest.fixture
def database(request, seed):
    """The environment for a new database: on PostgreSQL if DATABASE_URL is set, else SQLite."""
    if not IS_POSTGRESQL:
        yield {}
        return
    name, template = f"test_{uuid.uuid4().hex}", getattr(request, "param", SEED)
    on_the_server(f"CREATE DATABASE {name} TEMPLATE {template}")
    yield environment_for(name)
    on_the_server(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def seed(tmp_path_factory, worker_id):
    """A site's data with the built-in list and its indexes, made once for all the workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "seed"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            if IS_POSTGRESQL:
                on_the_server(f"DROP DATABASE IF EXISTS {SEED}")
                on_the_server(f"CREATE DATABASE {SEED}")
            site = Site(folder, **(environment_for(SEED) if IS_POSTGRESQL else {}))
            site.start().stop()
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
