"""The site's own settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

from tests import services

# A developer's own site must never be touched.
for name in [name for name in os.environ if name.startswith("FOODSITE_")]:
    if not name.startswith("FOODSITE_TEST_"):
        del os.environ[name]
os.environ.update(services.for_test_process())
os.environ["FOODSITE_HOME"] = tempfile.mkdtemp(prefix="foodsite-test-")
os.environ["OPENBLAS_NUM_THREADS"] = "1"
atexit.register(shutil.rmtree, os.environ["FOODSITE_HOME"], ignore_errors=True)

from foodsite.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
