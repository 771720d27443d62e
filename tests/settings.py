import atexit
import os
import shutil
import tempfile

from config import databases, environment

# Before the real settings load, so that a test run never touches anybody's data, database or mail server.
for name in environment.SETTINGS:
    os.environ.pop(name, None)
os.environ["MUSTER_DATA"] = tempfile.mkdtemp(prefix="muster-tests-")
atexit.register(shutil.rmtree, os.environ["MUSTER_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Tests reuse account ids, and so would share one allowance.
COMMAND_LIMIT = 0

ON_POSTGRES = {"sqlite": False, "postgres": True}[os.environ.get("MUSTER_TEST_DATABASE") or "sqlite"]
if ON_POSTGRES:
    # conftest.py starts a cluster when a test first needs it, and fills in where it is.
    DATABASES = {"default": databases.postgres("postgresql://muster@%2Fnowhere:5432/muster")}
