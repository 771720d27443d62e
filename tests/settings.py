import atexit
import os
import shutil
import tempfile

# Set before the real settings load, so that a test run never touches anybody's data.
os.environ["MUSTER_DATA"] = tempfile.mkdtemp(prefix="muster-tests-")
atexit.register(shutil.rmtree, os.environ["MUSTER_DATA"], ignore_errors=True)
# Nor does it send mail through anybody's server.
for name in [each for each in os.environ if each.startswith(("MUSTER_SMTP", "MUSTER_URL", "MUSTER_NOTICE"))]:
    del os.environ[name]

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
