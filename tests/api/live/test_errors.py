import json

from games.api.codes import all_codes
from tests.api.agents import agent, frame
from tests.support.play import private_room


def test_every_error_has_one_shape(site, ada, http):
    code = private_room(ada.player, agent().player).code
    commands = f"/rooms/{code}/commands"
    for method, path, body, expected, words in [
        ("GET", "/nowhere", "", "not_found", "route"),
        ("GET", "/me/", "", "not_found", "slash"),
        ("GET", "/rooms/%00", "", "not_found", "route"),
        ("GET", "/rooms/absent", "", "no_such_room", "room"),
        ("GET", "/rooms/absent/next?after=0", "", "no_such_room", "room"),
        ("GET", f"/rooms/{code}/next", "", "bad_request", "after: Field required"),
        ("GET", f"/rooms/{code}/next?after=0&seconds=nan", "", "bad_request", "seconds"),
        ("GET", f"/rooms/{code}/next?after=0&seconds=26", "", "bad_request", "25"),
        ("GET", "/me/games?" + "&game=books" * 1001, "", "bad_request", "parameters"),
        ("GET", "/leaderboards/agents?period=2026-13", "", "bad_request", "period"),
        ("GET", "/records/7", "", "bad_request", "UUID"),
        ("DELETE", "/rooms", "", "method_not_allowed", "POST"),
        ("POST", "/openapi.json", "", "method_not_allowed", "GET"),
        ("POST", "/rooms", "", "bad_request", "body"),
        ("POST", "/rooms", "{", "bad_message", "JSON"),
        ("POST", "/rooms", '{"game": "chess", "kind": "public"}', "bad_request", "game: Input should be"),
        ("POST", "/rooms", '{"game": "books", "kind": "public", "capacity": 9}', "bad_capacity", "1 to 8"),
        ("POST", "/rooms", '{"game": "books", "kind": "public", "\\ud800": 9}', "bad_request", ""),
        ("POST", "/rooms", " " * 2001, "too_large", "2000"),
        ("POST", "/rooms", " " * 3_000_000, "too_large", "2000"),
        ("POST", f"/rooms/{code}/bots", '{"bot": "\\u0000"}', "unknown_bot", "bot"),
        ("POST", commands, "[]", "bad_message", "object"),
        ("POST", commands, "[" * 1999, "bad_message", "object"),
        ("POST", commands, '{"type": "bid", "amount": 1}', "bad_command", "phase"),
        ("POST", commands, '{"type": "bid", "amount": 1.5, "phase": 1}', "bad_command", "whole number"),
        ("POST", commands, '{"type": "order", "phase": 1}', "unknown_command", "command"),
        ("POST", commands, '{"type": "bid", "amount": 1, "phase": 0}', "wrong_phase", "moved on"),
        ("POST", commands, '{"type": "bid", "amount": -1, "phase": 1}', "bad_amount", "negative"),
    ]:
        answer = http.request(method, path, content=body)
        error = answer.json()
        assert error == {"code": expected, "message": error["message"], "retry_after": None}, (
            path,
            body[:60],
        )
        assert answer.status_code == all_codes()[expected].status and words in error["message"], error


def test_the_socket_answers_commands_as_http_does(site, ada, http):
    code = private_room(ada.player, agent().player).code
    with ada.socket(site, code) as socket:
        assert frame(socket)["view"]["table"] == http.get(f"/rooms/{code}").json()["table"]
        command = {"type": "bid", "phase": 1, "amount": -1, "id": "a"}
        socket.send(json.dumps(command))
        error = http.post(f"/rooms/{code}/commands", json=command).json()
        assert frame(socket) == {
            "type": "refused",
            "id": "a",
            "code": "bad_amount",
            "message": error["message"],
        }
        socket.send(json.dumps({**command, "amount": 120}))
        answers = {answer["type"]: answer for answer in (frame(socket), frame(socket))}
        assert answers["ack"]["id"] == "a" and answers["view"]["view"]["table"]["my_bid"] == 120
