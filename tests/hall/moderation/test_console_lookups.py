import pytest

from tests.fixtures.harness import Caller
from tests.hall.accounts.test_accounts import hashing_threads as hashing_threads
from tests.hall.accounts.test_accounts import member
from tests.hall.accounts.test_recovery import DEAD, code_for, recover


@pytest.mark.both_databases
def test_a_whole_account_name_finds_its_player_and_a_recovery_code_says_whose_it_is(harness):
    person = member(harness)
    player = person.me()["player"]
    assert harness.admin.get("/players", search=" OWL ")["players"] == [player]
    assert harness.admin.get("/players", search="Ow")["players"] == []

    code = code_for(harness, person)
    assert harness.public.post("/recover/check", code=code) == {"player": player, "account_name": "Owl"}
    assert recover(harness, code).is_success
    assert harness.public.refused("POST", "/recover/check", code=code) == DEAD


def test_the_list_of_keys_marks_the_expired_and_the_last_admin(harness):
    def marked():
        return {key["name"]: (key["expired"], key["last_admin"]) for key in admin.get("/keys")["keys"]}

    admin = Caller(harness, harness.admin.post("/keys", role="admin", name="Lasting")["key"])
    assert marked() == {"Lasting": (False, False)}
    harness.hall.admin_key = None
    admin.post("/keys", role="admin", name="Brief", seconds=60)
    assert marked() == {"Lasting": (False, False), "Brief": (False, False)}
    admin.post("/test-clock", advance=60)
    assert marked() == {"Lasting": (False, True), "Brief": (True, False)}
