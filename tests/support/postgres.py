"""A throw-away PostgreSQL in a temporary folder. It listens on a socket in that folder, and on no port."""

import os
import re
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

# Debian keeps the server's programs off PATH.
DEBIAN = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: float(folder.parent.name), reverse=True)
PG_CTL = shutil.which("pg_ctl", path=os.pathsep.join([os.environ.get("PATH", ""), *map(str, DEBIAN)]))
# PostgreSQL refuses to run as root.
OWNER = "nobody" if os.geteuid() == 0 else None


class Cluster:
    def __enter__(self):
        if not PG_CTL:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed.")
        self.folder = Path(tempfile.mkdtemp(prefix="muster-postgres-", dir="/tmp"))
        self._numbers = count(1)
        if OWNER:
            shutil.chown(self.folder, OWNER)
        # A host's database sorts by a language and not by code point, as SQLite does.
        sorting = "--locale-provider=icu --icu-locale=en" if self._version() >= 15 else ""
        self._control("init", "-o", f"--username=muster --auth=trust --encoding=UTF8 --no-locale --no-sync {sorting}")
        self.start()
        return self

    def __exit__(self, *problem):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        self._control("start", "-l", "log", "-o", f"-k {self.folder} -p 5432 -c listen_addresses= -c fsync=off")

    def stop(self, mode="fast"):
        """`immediate` is as good as a crash."""
        self._control("stop", "-m", mode)

    def url(self, name):
        return f"postgresql://muster@{quote(str(self.folder), safe='')}:5432/{name}"

    def new_database(self, options=""):
        """Gives its DATABASE_URL."""
        name = f"muster{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def alone(self, url, statement):
        """While it is stopped, so that nobody can be listening."""
        command = [Path(PG_CTL).resolve().with_name("postgres"), "--single", "-D", "data", url.rpartition("/")[2]]
        subprocess.run(
            command, input=statement, cwd=self.folder, user=OWNER, capture_output=True, text=True, check=True
        )

    def _version(self):
        return int(re.search(r"\d+", subprocess.check_output([PG_CTL, "--version"], text=True))[0])

    def _control(self, *arguments):
        result = subprocess.run(
            [PG_CTL, "-D", "data", *arguments], cwd=self.folder, user=OWNER, capture_output=True, text=True, check=False
        )
        assert result.returncode == 0, result.stdout + result.stderr
