"""The parts of the store, opened together."""

from citewell.settings import Settings
from citewell.store.answers import Answers
from citewell.store.catalogue import Catalogue
from citewell.store.database import Database
from citewell.store.tokens import Tokens
from citewell.store.trail import Trail
from citewell.store.users import Users


class Store:
    def __init__(self, settings: Settings) -> None:
        self.database = Database(settings)
        self.catalogue = Catalogue(self.database)
        self.trail = Trail(self.database)
        self.answers = Answers(self.database, self.catalogue, self.trail)
        self.users = Users(self.database, self.trail)
        self.tokens = Tokens(self.database, self.trail, default_days=settings.token_days)
