from accounts.personal_data import declare
from games.markets.models import PendingUpload

declare(PendingUpload, "user", download="name source")
