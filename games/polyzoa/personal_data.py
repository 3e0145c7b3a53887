from accounts.personal_data import declare
from games.polyzoa.models import Incident, Participant

declare(Participant, "player", download="seat ended_at", kept="The table's proof rests on it.")
declare(Incident, "closed_by", download="verdict closed_at", kept="It loses its staff member.")
