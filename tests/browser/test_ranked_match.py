from playwright.sync_api import expect

from tests.browser.visitor import Visitor, attempts, play_round, signed, start_ranked


def close_tab_and_rejoin(server, leaver, watcher):
    leaver.page.close()
    for _ in attempts("the seat to be left"):
        server.advance(1)
        if leaver.presence() == "left":
            break
    expect(watcher.region("Leaver")).to_contain_text("Left")

    leaver.open_tab()
    expect(leaver.button("Ranked")).to_contain_text("Rejoin")
    assert leaver.presence() == "left"
    leaver.button("Ranked").click()
    leaver.sit()
    assert leaver.match_id == watcher.match_id
    expect(watcher.region("Leaver")).not_to_contain_text("Left")


def lead(match, points):
    side = match["seats"][match["you"]["seat"]]["side"]
    return points[side] - points[1 - side]


def cups_earned(match):
    """Worked out from the totals alone, apart from the server's ledger."""
    rounds = lead(match, match["totals"])
    return rounds if rounds < 0 else rounds + 2 + (3 if 0 in match["totals"] else 0)


def test_two_people_play_a_match_through_a_closed_tab_and_a_killed_server(server, visit):
    people = stayer, leaver = visit("Stayer"), visit("Leaver")
    stayer.button("Ranked").click()
    stayer.sees("1 of 4 seats taken")
    stayer.sees("costs 2 cups")
    expect(stayer.page.get_by_role("timer")).to_have_count(0)
    leaver.button("Ranked").click()
    for person in people:
        person.sees("2 of 4 seats taken")
        expect(person.page.get_by_role("timer", name="Countdown")).to_contain_text("starts in")
    server.advance(30)
    for person in people:
        person.sit()
        expect(person.page.get_by_text("bot", exact=True)).to_have_count(2)

    close_tab_and_rejoin(server, leaver, stayer)

    # Clicking is slow, and later rounds ask nothing new of it.
    move = Visitor.click_move
    for _ in attempts("the match to end", 200):
        match = play_round(server, people, move)
        move = Visitor.post_move
        for person in people:
            change = lead(person.match(), match["rounds"][-1]["points"])
            expect(person.region("Round result")).to_contain_text(f"{signed(change)} cups")
        if match["state"] != "playing":
            break
        server.advance(5)
        for person in people:
            person.sees(f"Round {match['round'] + 1}")
    assert max(match["totals"]) >= 3

    cups = {}
    for person in people:
        earned = cups_earned(person.match())
        cups[person] = f"{1000 + earned:,} cups"
        result = person.region("Match result")
        expect(result).to_contain_text("Victory" if earned > 0 else "Defeat")
        expect(result).to_contain_text(f"You now have {cups[person]}{signed(earned)}")
        expect(result.get_by_text("Win bonus")).to_have_count(int(earned > 0))
        person.button("Menu", exact=True).click()
        expect(person.button("Leaderboard")).to_contain_text(cups[person])
        # A request that is under way when the server dies gets an empty reply.
        person.expected_errors += ["ERR_CONNECTION", "ERR_EMPTY_RESPONSE"]

    server.kill()
    for person in people:
        person.sees("Reconnecting")
    server.start()
    for person in people:
        expect(person.page.get_by_text("Reconnecting")).to_have_count(0)
        person.page.reload()
        expect(person.button("Leaderboard")).to_contain_text(cups[person])


def test_an_away_player_is_told_labelled_and_warned_afterwards(short_hall, visit):
    server = short_hall
    idler, other = visit("Idler", at=server), visit("Other", at=server)
    start_ranked(server, idler, other)
    for _ in attempts("the idler's turn"):
        if idler.match()["you"]["moves"]:
            break
        if (match := other.match())["you"]["moves"]:
            other.post_move(match)
        server.advance(0)
    expect(idler.region("Your seat")).to_contain_text("bank 20")
    server.advance(30)

    idler.sees("You are Away")
    expect(other.region("Idler")).to_contain_text("Away")
    idler.button("I’m back").click()
    expect(other.region("Idler")).not_to_contain_text("Away")
    expect(idler.region("Your seat")).to_contain_text("bank 0")

    server.advance(600)
    idler.button("Menu", exact=True).click()
    idler.sees("You were Away in a ranked match")
    idler.button("Got it").click()
    expect(idler.page.get_by_text("You were Away")).to_have_count(0)
    assert idler.api("/me")["notices"] == []


def test_leaving_states_its_cost_and_the_table_offers_the_seat_back(server, visit):
    # Of three people, each has at least one for an opponent.
    leaver, *others = visit("Leaver"), visit("Second"), visit("Third")
    start_ranked(server, leaver, *others)
    table = leaver.page.url
    leaver.button("Leave").click()
    leaver.sees("Leaving costs 2 cups")
    leaver.button("Leave match").click()
    expect(leaver.button("Ranked")).to_contain_text("Rejoin")

    leaver.page.goto(table)
    leaver.page.reload()
    expect(leaver.button("Take your seat back")).to_be_visible()
    assert leaver.presence() == "left"
    leaver.button("Take your seat back").click()
    expect(leaver.button("Take your seat back")).to_have_count(0)
    assert leaver.presence() == "present"
