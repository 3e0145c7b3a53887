"""A stack that runs nothing as root, even when the tests do."""

import os
import pwd
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from django.conf import settings

from config.stack.site import Stack

NOBODY = pwd.getpwnam("nobody")
IS_ROOT = os.geteuid() == 0
# The large parts of a Python installation that the site can do without.
UNNEEDED = ("site-packages", "test", "share", "*.a", "*.opt-?.pyc")
# Goes before a command. Any user but root runs it as themselves.
NOT_AS_ROOT = (
    ("setpriv", f"--reuid={NOBODY.pw_uid}", f"--regid={NOBODY.pw_gid}", "--clear-groups") if IS_ROOT else ()
)


def hand_over(path):
    if IS_ROOT:
        os.chown(path, NOBODY.pw_uid, NOBODY.pw_gid)


def unprivileged_stack(env):
    """Under root, the site runs as `nobody`, who can't write to the code."""
    stack = Stack(env)
    if IS_ROOT:
        hand_over(stack.folder)
        code = _readable(settings.ASSETS_DIR, stack.folder / "code")
        packages = _readable(sysconfig.get_path("purelib"), stack.folder / "packages")
        home = _readable(sys.base_prefix, stack.folder / "python", *UNNEEDED)
        stack.env |= {"HOME": str(stack.folder), "PYTHONPATH": f"{code}:{packages}"}
        if home != Path(sys.base_prefix):
            stack.env["LD_LIBRARY_PATH"] = str(home / "lib")
        # These two flags leave out the current folder and the interpreter's own packages.
        stack.python = (*NOT_AS_ROOT, f"{home}/bin/python{sysconfig.get_python_version()}", "-P", "-S")
    return stack


def _readable(folder, spare, *unneeded):
    """The folder itself if `nobody` can read it, or else a copy, as when it is in root's home."""
    if subprocess.run([*NOT_AS_ROOT, "test", "-r", folder]).returncode == 0:
        return Path(folder)
    ignore = shutil.ignore_patterns(".*", *unneeded)
    shutil.copytree(folder, spare, ignore=ignore, ignore_dangling_symlinks=True)
    subprocess.run(["chmod", "-R", "a+rX", spare], check=True)
    return spare
