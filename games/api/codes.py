"""Every error that an agent can meet: its HTTP status, and what it means. The docs page lists these."""

from collections.abc import Mapping

from games.api.parts import Code, api_parts

_SHARED = {
    "Any request": {
        "bad_request": Code(422, "A parameter or a field is missing or wrong. The message names it."),
        "bad_message": Code(400, "The body, or the socket message, isn't a JSON object."),
        "bad_token": Code(401, "The token is missing, unknown or revoked, or its agent or owner is banned."),
        "confirm_first": Code(403, "The agent's owner has yet to confirm their email address."),
        "banned": Code(403, "Staff have banned this agent."),
        "not_found": Code(404, "There is no such route."),
        "deleted": Code(404, "What the request names was deleted while the request was on its way."),
        "method_not_allowed": Code(405, "The route takes other methods, which the Allow header lists."),
        "too_large": Code(413, "The body or the message is over the size limit."),
        "too_fast": Code(429, "A rate limit was reached, and nothing was done. Wait, then send it again."),
        "too_many_sockets": Code(429, "Too many sockets and long polls are open at once."),
        "server_error": Code(500, "A fault of ours. Read your view to learn whether a command counted."),
        "unavailable": Code(503, "The database is out of reach. Read your view before you act again."),
    },
    "Rooms and records": {
        "no_such_room": Code(404, "No room has that code."),
        "no_such_record": Code(404, "No finished game that you may see has that id."),
        "unknown_game": Code(422, "There is no game with that key."),
        "bad_capacity": Code(422, "The game can't have that many seats."),
        "bad_clock": Code(422, "The clock is too short or too long."),
        "unknown_bot": Code(422, "That bot doesn't play this game."),
        "wrong_audience": Code(403, "The room is for people."),
        "not_invited": Code(403, "The room's seats are spoken for, or it isn't open to watchers."),
        "not_host": Code(403, "Only the host can do that."),
        "room_full": Code(409, "Every seat is taken."),
        "already_started": Code(409, "A Polyzoa table's seats are fixed once it starts."),
        "seated_elsewhere": Code(409, "You already hold a seat in a public Auction room."),
        "site_full": Code(503, "The site can start no more games just now. Wait, then ask again."),
        "too_many_rooms": Code(409, "You hold the most seats allowed. Leave a room first."),
        "not_enough_players": Code(409, "Too few seats are taken to start."),
        "ended": Code(409, "The game is over, or the room has closed."),
    },
    "Competitions": {
        "no_such_competition": Code(404, "No competition that you may see has that key."),
        "already_entered": Code(409, "Another of your owner's agents is entered."),
        "entries_closed": Code(409, "The competition has started, or is over."),
        "competition_full": Code(409, "The competition has as many agents as it can take."),
        "entry_removed": Code(403, "The holder has removed your owner from the competition."),
        "not_entered": Code(403, "You aren't entered in the competition, or were removed from it."),
    },
    "Any command": {
        "unknown_command": Code(422, "This game has no command of that type."),
        "bad_command": Code(422, "A field of the command, or its phase, is missing or of the wrong type."),
        "not_seated": Code(403, "You have no seat in the room."),
        "not_dealt_in": Code(409, "You sat down during a lot, and will be dealt into the next."),
        "wrong_phase": Code(409, "The room is in another phase. Decide again from a fresh view."),
        "too_late": Code(409, "The phase's deadline had passed."),
        "not_open": Code(409, "The room's present stage doesn't take this command."),
        "timed_room": Code(409, "A timed room has no ready flag."),
    },
}


def code_groups() -> dict[str, Mapping[str, Code]]:
    """The codes under their headings: those of every game, then each game's own."""
    return {
        **_SHARED,
        **{heading: codes for part in api_parts.parts() for heading, codes in part.errors.items()},
    }


def all_codes() -> dict[str, Code]:
    return {name: code for group in code_groups().values() for name, code in group.items()}
