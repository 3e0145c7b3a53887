from accounts.personal_data import declare
from games.rivals.models import Reaction

declare(Reaction, "seat__player", download="seat__game words")
