"""The site's own settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["FOODSITE_HOME"] = tempfile.mkdtemp(prefix="foodsite-test-")
os.environ["OPENBLAS_NUM_THREADS"] = "1"
atexit.register(shutil.rmtree, os.environ["FOODSITE_HOME"], ignore_errors=True)

from foodsite.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
