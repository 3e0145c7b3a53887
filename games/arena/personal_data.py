from accounts.personal_data import declare
from games.arena.models import Competition, Entry

declare(Competition, "holder", download="title game starts_at status", kept="It loses its holder and title.")
declare(Entry, "agent", download="competition__title is_removed seen_at", kept="Rivals' results rest on it.")
declare(Entry, "owner", download="competition__title agent__name", kept="It loses its owner.")
