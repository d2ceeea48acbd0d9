import pytest

from tests.fixtures.cluster import Cluster
from tests.fixtures.harness import RULEBOOK
from tests.fixtures.races import Races

_WITH_A_PRIZE = "prizes = [{ up_to = 1, coins = 100 }]"


@pytest.fixture
def cluster(database):
    yield (cluster := Cluster(database, RULEBOOK.replace("placement = 10", _WITH_A_PRIZE)))
    assert cluster.faults() == []


@pytest.fixture
def node(cluster):
    return cluster.start()


@pytest.fixture
def races(cluster, node):
    return Races(cluster)
