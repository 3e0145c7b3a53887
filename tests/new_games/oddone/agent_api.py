from games.api.parts import ApiPart, Code, api_parts
from tests.new_games.oddone.rules import OddOneView, Pick

ERRORS = {"Odd One Out": {"bad_pick": Code(422, "The number is out of range.")}}

api_parts.register("oddone", ApiPart(OddOneView, (Pick,), ERRORS))
