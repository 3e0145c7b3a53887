import json
from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def league(tmp_path, monkeypatch):
    """`league({name: source}, *options)` writes the entries to the working folder, and gives the JSON."""
    monkeypatch.chdir(tmp_path)

    def run(sources, *options, game="auction", as_json=True, seed=0):
        for name, source in sources.items():
            (tmp_path / f"{name}.py").write_text(source)
        # A busy machine must not make an honest entry late.
        arguments = [game, *(f"./{name}.py" for name in sources), "--move-seconds=30", "--games=8", *options]
        arguments += [] if seed is None else [f"--seed={seed}"]
        call_command("league", *arguments, json=as_json, stdout=(out := StringIO()), stderr=StringIO())
        return json.loads(out.getvalue()) if as_json else out.getvalue()

    return run
