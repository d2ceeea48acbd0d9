from ladderhall.services.accounts import access
from ladderhall.services.accounts.access import KEY_FROM_SETTINGS as ADMIN
from ladderhall.services.matchmaking import queues
from ladderhall.services.moderation import corrections

DUEL = "tiles-ranked"


def guests(node, count):
    return node.write(lambda work: [access.create_guest(work, "Ann")[0] for _ in range(count)])


def duel(node):
    """Its match, and its two players. Earlier duels have left nobody searching."""
    pair = [node.guest(), node.guest()]
    return [node.write(queues.join, [player], DUEL) for player in pair][-1].match, *pair


def adjust(work, player, change, ladder="tiles"):
    corrections.adjust(work, corrections.Request(ADMIN, ladder, work.new_id(), "", "Test"), player, change)


def count(cluster, table, **equal):
    where = " AND ".join(f"\"{column}\" = '{value}'" for column, value in equal.items()) or "true"
    return cluster.sql(f"SELECT count(*) FROM {table} WHERE {where}")[0][0]
