"""The client as a wheel, so that an agent's author can install it from the site that they will play on."""

import io
import zipfile
from functools import cache
from pathlib import Path

from installer.records import Hash, RecordEntry
from installer.utils import Scheme, construct_record_file, copyfileobj_with_hashing

import games

# The version is part of the address that people install from, so it stays while the API is v1.
VERSION = "1.1"
FILE_NAME = f"burncard_client-{VERSION}-py3-none-any.whl"
PATTERNS = (
    "__init__.py",
    "py.typed",
    "bots/**/*.py",
    "bots/*.csv",
    "bots/*.json",
    "client/**/*.py",
    "coach/**/*.py",
    "offline/*.py",
    "offline/simulation/*.py",
    "rules/**/*.py",
)

_METADATA = f"""Metadata-Version: 2.1
Name: burncard-client
Version: {VERSION}
Summary: Write agents for Burncard
License: MIT
Requires-Python: >=3.11
Requires-Dist: httpx
Requires-Dist: pydantic>=2
Requires-Dist: websockets>=15
"""
_WHEEL = "Wheel-Version: 1.0\nGenerator: burncard\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@cache
def build() -> bytes:
    info = f"burncard_client-{VERSION}.dist-info"
    package = Path(games.__file__).parent
    sources = sorted(source for pattern in PATTERNS for source in package.glob(pattern))
    files = {source.relative_to(package.parent).as_posix(): source.read_bytes() for source in sources}
    files |= {f"{info}/METADATA": _METADATA.encode(), f"{info}/WHEEL": _WHEEL.encode()}
    entries = [*map(_record_entry, files, files.values()), RecordEntry(f"{info}/RECORD", None, None)]
    files[f"{info}/RECORD"] = construct_record_file((Scheme("purelib"), each) for each in entries).read()
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so every process serves the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return wheel.getvalue()


def _record_entry(name: str, content: bytes) -> RecordEntry:
    digest, size = copyfileobj_with_hashing(io.BytesIO(content), io.BytesIO(), "sha256")
    return RecordEntry(name, Hash("sha256", digest), size)
