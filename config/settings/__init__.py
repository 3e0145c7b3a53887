"""Settings come from the environment; docs/settings.md lists every variable."""

from config.settings.accounts import *
from config.settings.api import *
from config.settings.arena import *
from config.settings.celery import *
from config.settings.core import *
from config.settings.environment import *
from config.settings.games import *
from config.settings.logs import *
from config.settings.markets import *
from config.settings.rooms import *
from config.settings.security import *
from config.settings.services import *
from config.settings.training import *
