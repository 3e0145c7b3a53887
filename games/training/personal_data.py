from accounts.personal_data import declare
from games.training.models import Attempt, Mistake, Run, Strength, Trainee

_LATER = "`receivers` deletes it, once courses have marked it."

declare(Trainee, "player", download="rating attempts solved rated_at", kept=_LATER)
declare(Strength, "player", download="kind offset attempts solved", kept=_LATER)
# A run's state and a mistake's puzzle hold answers.
declare(Run, "player", download="id mode started_at finished_at answered solved score", kept=_LATER)
declare(Attempt, "run__player", download="run number served_at answered_at answer correct", kept=_LATER)
declare(Mistake, "player", download="kind level severity due_at right_in_a_row", kept=_LATER)
