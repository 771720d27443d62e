import atexit
import os
import shutil
import tempfile

# Set before the real settings load, so that a test run never touches anybody's data.
os.environ["MUSTER_DATA"] = tempfile.mkdtemp(prefix="muster-tests-")
atexit.register(shutil.rmtree, os.environ["MUSTER_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
