import html
import json
import re
import subprocess

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.dealer.models import Deal
from games.rules.polyzoa.deck import face
from games.rules.verify import MAX_RECORD_BYTES
from games.study import checking
from tests.study.games import books_table, example, public_lot, words
from tests.support.play import guest, member, private_room

pytestmark = pytest.mark.django_db
BOOKS = example("books-01")


def upload(client, content):
    return client.post("/verify/", {"record": SimpleUploadedFile("record.json", content)})


def run(lines, folder):
    return subprocess.run(
        ["bash", "-c", lines], cwd=folder, capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize("name", ["auction-01", "books-01", "tickets-01"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_uploaded_record_checks_out(client, name, encoding):
    assert "The record checks out" in upload(client, json.dumps(example(name)).encode(encoding)).text


def test_a_forged_record_shows_the_checks_passed_and_the_one_that_failed(client):
    forged = {**BOOKS, "proof": {**BOOKS["proof"], "seed": "0" * 64}}
    text = words(upload(client, json.dumps(forged).encode()))
    assert "The secret matches the commitment made before anyone sat down. Failed: proof.seed is" in text
    assert "The record checks out" not in text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "file is empty"),
        (b"PK\x03\x04\xff\xfe", "isn't UTF-8"),
        (b'{"format": 1', "isn't JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format": 1, "game": "books"}', "id: Field required"),
        (json.dumps({**BOOKS, "id": "\ud800"}).encode(), "Failed"),
        (b" " * (MAX_RECORD_BYTES + 1), "over 4 MB"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_a_message(client, content, message):
    assert message in words(upload(client, content))


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"id": ""}, "Paste the game's id"),
        ({"id": "table 4"}, "holds no game id"),
        ({"id": "x" * 301}, "at most 300 characters"),
        ({"id": BOOKS["id"]}, "No finished game that you can see"),
        ({"id": BOOKS["id"], "seed": "abc"}, "exactly 64 hex digits"),
    ],
)
def test_a_bad_paste_gets_a_message(client, query, message):
    assert message in words(client.get("/verify/", query))


def test_a_game_is_found_by_its_id_or_its_link(client, markets):
    lot = public_lot(member(), member())
    for pasted in (f" {str(lot.pk).upper()} ", f"https://example.test/games/{lot.pk}/?seat=0&step=coach"):
        assert "The record checks out" in client.get("/verify/", {"id": pasted}).text
    assert "a lot has no seed" in client.get("/verify/", {"id": lot.pk, "seed": "0" * 64}).text


def test_a_seed_is_held_against_the_table_once_it_has_ended(client):
    ana = member()
    client.force_login(ana.user)
    ended, live = books_table(ana, guest()), private_room(ana, guest(), game="books").table

    def check(table, seed=None):
        return words(
            client.get("/verify/", {"id": table.pk, "seed": seed or Deal.objects.get(pk=table.pk).seed})
        )

    assert "The seed checks out" in check(ended)
    assert "doesn't give the fingerprint" in check(ended, "0" * 64)
    assert "This site has no finished table with that id" in check(live)


def test_the_lines_of_shell_print_the_fingerprint_and_the_deck(client, tmp_path):
    page = client.get("/verify/", {"id": BOOKS["id"], "seed": BOOKS["proof"]["seed"].upper()}).text
    lines = html.unescape(re.search('<code id="shell">(.*?)</code>', page, re.DOTALL)[1])
    first, *deck = run(lines, tmp_path).splitlines()
    assert first == f"fingerprint {BOOKS['proof']['fingerprint']}"
    assert [face(name) for name in deck[:18]] == [window["card"] for window in BOOKS["windows"]]


def test_a_records_id_stays_text_in_the_shell(tmp_path):
    deal = checking.Deal("it's $(touch made); `touch made`", "0" * 64)
    assert run(deal.shell, tmp_path).startswith(f"fingerprint {deal.fingerprint}\n")
    assert not list(tmp_path.iterdir())
