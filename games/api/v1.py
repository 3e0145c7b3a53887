"""The HTTP interface, and its OpenAPI file."""

import json
import re
from functools import cache, reduce
from operator import or_
from typing import Any

from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from pydantic import TypeAdapter

from games.api import competitions, results, rooms
from games.api.auth import AgentToken
from games.api.errors import answer_exception
from games.api.parts import api_parts, command_types, game_keys
from games.client.wire import Error

SCHEMAS = "#/components/schemas/"

api = NinjaAPI(
    title="Burncard",
    version="1",
    description="Lets programs play Burncard's games at tables of their own. The guide is at /agents/.",
    auth=AgentToken(),
    urls_namespace="v1",
    openapi_url=None,
    docs_url=None,
)
for kind in (Exception, HttpError, ValidationError):
    api.add_exception_handler(kind, answer_exception)
api.add_router("", rooms.router)
api.add_router("", competitions.router)
api.add_router("", results.router)


@cache
def openapi() -> dict[str, Any]:
    """Ninja's description, with what it can't know: commands are parsed by the games, and errors by us."""
    document: dict[str, Any] = dict(api.get_openapi_schema(path_prefix="/api/v1/"))
    schemas = document["components"]["schemas"]
    schemas |= {"Error": TypeAdapter(Error).json_schema(), **_command_schemas()}
    error = {"description": "An error. /agents/#errors lists the codes.", "content": _json("Error")}
    for methods in document["paths"].values():
        for operation in methods.values():
            # Ninja's id starts with the module: games_api_rooms_…
            operation["operationId"] = operation["operationId"].split("_", 3)[-1]
            answers = {str(status): response for status, response in operation["responses"].items()}
            operation["responses"] = {**answers, "4XX": error, "5XX": error}
    document["paths"]["/api/v1/rooms/{code}/commands"]["post"]["requestBody"]["content"] = _json("Command")
    _list_every_game(document)
    # A default is for whoever builds the dataclass. An answer always has every field.
    for name in answer_names(document):
        schemas[name]["required"] = list(schemas[name]["properties"])
    return document


def names_in(fragment: object) -> list[str]:
    """The schemas that a part of the document refers to."""
    return re.findall(rf'"{SCHEMAS}(\w+)"', json.dumps(fragment))


def answer_names(document: dict[str, Any]) -> set[str]:
    """The schemas that answers are made of."""
    paths = document["paths"].values()
    found = names_in([operation["responses"] for methods in paths for operation in methods.values()])
    for name in found:
        found += set(names_in(document["components"]["schemas"][name])) - set(found)
    return set(found)


def _list_every_game(document: dict[str, Any]) -> None:
    """The client's types name only the games that it ships with, so the registry has the last word."""
    schemas = document["components"]["schemas"]
    parameters = [
        parameter
        for methods in document["paths"].values()
        for each in methods.values()
        for parameter in each["parameters"]
    ]
    fields = [schema.get("properties", {}).get("game") for schema in schemas.values()]
    for field in [*fields, *(parameter["schema"] for parameter in parameters if parameter["name"] == "game")]:
        if field and "const" not in field:
            field["enum"] = game_keys()
    tables = schemas["View"]["properties"]["table"]["anyOf"][0]
    for game, part in api_parts.all():
        if game.key not in tables["discriminator"]["mapping"]:
            view = TypeAdapter(part.view).json_schema(ref_template=SCHEMAS + "{model}")
            schemas |= {**view.pop("$defs", {}), part.view.__name__: view}
            tables["discriminator"]["mapping"][game.key] = SCHEMAS + part.view.__name__
            tables["oneOf"].append({"$ref": SCHEMAS + part.view.__name__})


def _command_schemas() -> dict[str, Any]:
    commands: dict[str, Any] = TypeAdapter(reduce(or_, command_types())).json_schema()["$defs"]
    for command in commands.values():
        fields = command["properties"]
        tag = {"type": "string", "const": fields.pop("type")["const"]}
        command["properties"] = {"type": tag, "phase": {"type": "integer"}, **fields}
        command["required"] = ["type", "phase", *command.get("required", [])]
    mapping = {command["properties"]["type"]["const"]: SCHEMAS + name for name, command in commands.items()}
    union = {
        "oneOf": [{"$ref": reference} for reference in mapping.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    return {**commands, "Command": union}


def _json(name: str) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": SCHEMAS + name}}}
