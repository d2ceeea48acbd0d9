"""The tables as they are today. Instants are milliseconds since 1970. A test holds the migration to this."""

from ladderhall.store.schema.accounts import *
from ladderhall.store.schema.base import metadata as metadata
from ladderhall.store.schema.cluster import *
from ladderhall.store.schema.coins import *
from ladderhall.store.schema.events import *
from ladderhall.store.schema.ladders import *
from ladderhall.store.schema.matches import *
from ladderhall.store.schema.matchmaking import *
from ladderhall.store.schema.moderation import *
from ladderhall.store.schema.privacy import *
from ladderhall.store.schema.rulebook import *
from ladderhall.store.schema.summaries import *
from ladderhall.store.schema.tournaments import *
from ladderhall.store.schema.uploads import *
