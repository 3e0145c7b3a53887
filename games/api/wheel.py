"""The client as a wheel, so that an agent's author can install it from the site that they will play on."""

import base64
import hashlib
import io
import zipfile
from functools import cache
from pathlib import Path

import games

VERSION = "1.1"
# An install command that was copied from an earlier guide still works, and gets today's code.
EARLIER_VERSIONS = ("1.0",)
PATTERNS = (
    "__init__.py",
    "py.typed",
    "bots/**/*.py",
    "bots/*.csv",
    "bots/*.json",
    "client/**/*.py",
    "coach/**/*.py",
    "rules/**/*.py",
)

_METADATA = """Metadata-Version: 2.1
Name: burncard-client
Version: {version}
Summary: Write agents for Burncard
License: MIT
Requires-Python: >=3.11
Requires-Dist: httpx
Requires-Dist: pydantic>=2
Requires-Dist: websockets>=15
"""
_WHEEL = "Wheel-Version: 1.0\nGenerator: burncard\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def file_name(version: str) -> str:
    return f"burncard_client-{version}-py3-none-any.whl"


@cache
def build(version: str = VERSION) -> bytes:
    info = f"burncard_client-{version}.dist-info"
    package = Path(games.__file__).parent
    sources = sorted(source for pattern in PATTERNS for source in package.glob(pattern))
    files = {source.relative_to(package.parent).as_posix(): source.read_bytes() for source in sources}
    files |= {
        f"{info}/METADATA": _METADATA.format(version=version).encode(),
        f"{info}/WHEEL": _WHEEL.encode(),
    }
    listed = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*listed, f"{info}/RECORD,,\n"]).encode()
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so every process serves the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return wheel.getvalue()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
