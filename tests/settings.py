import os
import tempfile

os.environ["BURNCARD_DATA"] = tempfile.mkdtemp(prefix="burncard-tests-")

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
