"""Shared code asks the registry for a game's part, so a new game has next to nothing to edit in it."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
MOST_FILES = 8
GAME = re.compile(r"(?<![a-z])(auction|polyzoa|books|tickets)(?![a-z])")
TEMPLATE_CODE = re.compile(r"\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
# The dealer is Polyzoa's. Anytime lots and the catalogue of markets are the Auction's.
GAMES_OWN = ("games/auction/", "games/polyzoa/", "games/dealer/", "games/anytime/", "games/markets/")
# These libraries have no registry. They offer each game's rules, bots and types to programs, by name.
LIBRARIES = ("games/bots/", "games/client/", "games/coach/", "games/envs/", "games/offline/built_in.py")


def code_words(source):
    """What a module imports, and its strings that are keys or paths. Sentences and comments are left out."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield ast.unparse(node)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and " " not in node.value:
            yield node.value


def shared_files_that_name_a_game(root):
    found = []
    for folder in "accounts", "config", "games", "leaderboards", "templates":
        for path in sorted((root / folder).rglob("*.*")):
            name = path.relative_to(root).as_posix()
            if name.startswith(GAMES_OWN + LIBRARIES) or "/migrations/" in name:
                continue
            if name.startswith(("games/rules/", "templates/")) and GAME.search(str(Path(name).parent)):
                continue
            if path.suffix == ".py":
                code = code_words(path.read_text())
            else:
                code = TEMPLATE_CODE.findall(path.read_text()) if path.suffix in (".html", ".jinja") else ()
            if any(map(GAME.search, code)):
                found.append(name)
    return found


def test_few_shared_files_name_a_game():
    found = shared_files_that_name_a_game(ROOT)
    assert "games/rules/verify.py" in found
    assert len(found) <= MOST_FILES, f"Move a game's part into its folder (docs/adding-a-game.md): {found}"
