"""Hosts' URLs are only read. Those that are connected to lead to loopback."""

import os
import shutil
import ssl
import subprocess
from contextlib import closing
from unittest.mock import patch

import pytest

from bench.postgres import Postgres, free_port
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.database.postgres_url import read
from ladderhall.store.database.transactions import Database

PLAIN = {"user": "ann", "password": "hunter2", "host": "db.example", "dbname": "hall"}
REQUIRE = {"sslmode": "require"}
VERIFY = {"sslmode": "verify-full", "sslrootcert": "system"}


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("sslmode=require&supa=base-pooler.x", REQUIRE),
        ("pgbouncer=true&connection_limit=1&pool_timeout=20&schema=public", {}),
        ("workaround=supabase-pooler.vercel", {}),
        ("sslmode=require&channel_binding=require", {**REQUIRE, "channel_binding": "require"}),
        ("options=endpoint%3Dep-one", {"options": "endpoint=ep-one"}),
        ("options=-c+search_path=hall", {"options": "-c search_path=hall"}),
        ("sslmode=verify-full&sslrootcert=system", VERIFY),
        ("sslmode=require&sslaccept=strict", VERIFY),
        ("sslaccept=strict&sslrootcert=/ca.pem", {**VERIFY, "sslrootcert": "/ca.pem"}),
        ("sslmode=verify-full&ssl=true", {"sslmode": "verify-full"}),
        ("ssl=true", REQUIRE),
        ("ssl=require", REQUIRE),
        ("sslmode=no-verify", REQUIRE),
        ("", {}),
    ],
)
def test_parameters_for_other_drivers_are_translated_or_dropped(query, meant):
    url = read(f"postgres://ann:hunter2@db.example/hall?{query}")
    assert url == ("postgres://ann:***@db.example/hall", PLAIN | meant)


@pytest.mark.parametrize(
    ("url", "differences"),
    [
        ("postgresql+psycopg://ann:hunter2@db.example/hall\n", {}),
        ("jdbc:postgresql://db.example:5432/hall?user=ann&password=hunter2", {"port": "5432"}),
        ("postgresql://ann.ref:hunter2@db.example:6543/hall", {"user": "ann.ref", "port": "6543"}),
        ("postgresql://ann@server:hunter2@db.example/hall", {"user": "ann@server"}),
        (
            "postgresql://db.example:1/hall?user=ann@server&password=hunter2",
            {"user": "ann@server", "port": "1"},
        ),
        ("postgresql://ann:1/?#+%40%:hunter2@db.example/hall", {"password": "1/?#+@%:hunter2"}),
        ("postgresql://ann:hunter2@[2001:db8::1]:5433/hall", {"host": "2001:db8::1", "port": "5433"}),
        ("postgresql://ann:hunter2@%2Frun%2Fpostgresql/hall", {"host": "/run/postgresql"}),
        ("postgresql://ann:hunter2@/hall?host=/cloudsql/a:b:c", {"host": "/cloudsql/a:b:c"}),
        (
            "postgresql://ann:hunter2@a.example:5432,[::1]:5433/hall",
            {"host": "a.example,::1", "port": "5432,5433", "target_session_attrs": "read-write"},
        ),
    ],
)
def test_every_way_to_name_a_server_is_read(url, differences):
    name, parameters = read(url)
    assert parameters == PLAIN | differences
    assert "hunter2" not in name


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("ann:hunter2@db.example/hall?sslmod=require", "'sslmod'. Did you mean sslmode?"),
        ("ann:hunter2@db.example/hall?sslRootCert=system", "Did you mean sslrootcert?"),
        ("ann:hunter2@db.example/hall?sslmode=verify_full", "sslmode must be disable or"),
        ("ann:hunter2@db.example/hall?sslmode=", "sslmode must be disable or"),
        ("ann:hunter2@db.example/hall?sslaccept=stric", "sslaccept must be strict or"),
        ("ann:hunter2@db.example/hall?sslmode=require&sslmode=disable", "gives sslmode twice"),
        ("ann:hunter2@db.example/hall?schema=games", "schema must be public"),
        ("db.example/hall?password=a&hunter2", "as %26"),
        ("db.example/hall&password=hunter2", "should look like"),
        ("ann:a@hunter2@db.example/hall", "as %40"),
        ("ann:a@b?hunter2@db.example/hall", "as %40"),
        ("ann:hunter2/hall", "should look like"),
        ("ann:a?hunter2", "should look like"),
        ("ann:hunter2@[::1/hall", "should look like"),
        ("ann:hunter2@db.example/%ff", "should look like"),
        ("ann:hunter2@db.example/hall?port=abc", "should look like"),
    ],
)
def test_a_mistake_is_named_without_the_password(url, cause):
    with pytest.raises(DatabaseError) as refused:
        read(f"postgresql://{url}")
    assert cause in str(refused.value)
    assert "hunter2" not in str(refused.value)


def ask(url, query):
    with closing(Database(url)) as database, database.read() as db:
        return db.exec_driver_sql(query).scalar()


@pytest.fixture(scope="module")
def replica(postgres, tmp_path_factory):
    """A read-only server with TLS and a Unix socket, and the certificate that it signed for itself."""
    with Postgres(postgres.programs, "-c fsync=off") as server:
        make = (
            "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout server.key -out server.crt"
        )
        subprocess.run(
            make.split(), cwd=server.folder / "data", user=server.user, check=True, capture_output=True
        )
        server.crash()
        server.settings += f" -c ssl=on -c default_transaction_read_only=on -k {server.folder}"
        server.start()
        yield server, shutil.copy(server.folder / "data" / "server.crt", tmp_path_factory.mktemp("roots"))


def test_of_several_hosts_the_one_that_takes_writes_is_used(postgres, replica):
    hosts = ",".join(f"127.0.0.1:{port}" for port in (free_port(), replica[0].port, postgres.port))
    assert ask(f"postgresql://hall@{hosts}/postgres?supa=x", "SELECT inet_server_port()") == postgres.port


def test_a_unix_socket_is_reached(replica):
    url = f"postgresql://hall@/postgres?host={replica[0].folder}&port={replica[0].port}"
    assert ask(url, "SELECT inet_server_addr() IS NULL")


def test_the_systems_roots_are_those_that_python_finds(replica):
    server, certificate = replica
    url = f"{server.url('postgres')}?sslrootcert=system"

    def encrypted(url, roots):
        paths = ssl.get_default_verify_paths()._replace(cafile=roots, capath=None)
        with patch.dict(os.environ), patch("ssl.get_default_verify_paths", return_value=paths):
            os.environ.pop("SSL_CERT_FILE", None)
            return ask(url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")

    assert encrypted(url, certificate)
    with pytest.raises(DatabaseError, match="certificate verify failed"):
        encrypted(url, ssl.get_default_verify_paths().cafile)
    with pytest.raises(DatabaseError, match="does not match host name"):
        encrypted(f"{url}&host=localhost&hostaddr=127.0.0.1", certificate)
