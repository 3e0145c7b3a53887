import time

PATIENCE_SECONDS = 60


def eventually(probe):
    """Wait for another thread or process to make `probe()` true, and return what it then gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
