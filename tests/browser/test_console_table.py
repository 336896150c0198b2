"""Pursuits, riders, falls and second thoughts, on the bridge's own page."""

from playwright.sync_api import expect

from tests.bridge.harness import eventually
from tests.browser.console import SHEET, button, enter, field, message, opened_prompt, opened_token, row_of


def test_a_pursuit_is_named_in_one_click_and_its_gaps_count_the_head_start(gm):
    page = gm.start_chase("Ana", "Guard", "Scout")
    gm.foundry.ok("token", token="Ana", name="Ana", sheet=SHEET, owners=["player"])
    enter(opened_token(page, "Ana"), "Position in the chase (m)", 30)
    expect(message(page)).to_contain_text("30 m")
    button(page, "The players’ tokens").click()
    standings = page.locator(".fc-standings li")
    expect(standings).to_have_text(["AnaQuarry", "Guard30 m", "Scout30 m"])
    gm.move("Ana", 10)
    gm.move("Guard", 18, total=9)
    gm.move("Scout", 4)
    expect(standings).to_have_text(["AnaQuarry", "Guard22 m▲ 8", "Scout36 m▼ 6"])

    button(page, "No ceremony").click()
    expect(button(page, "No ceremony")).to_have_count(0)
    assert [gm.state()["settings"][name] for name in ("auto_roll", "skip_sure_rolls")] == [True, True]
    button(message(page), "Undo").click()

    button(page, "Options").click()
    button(page, "Go on without the map").click()
    button(page, "Next round").click()
    ground = page.locator(".fc-pursuit form")
    button(ground, "moderate").click()
    enter(ground, "For how far (m)", "1,000")
    eventually(lambda: gm.state()["chases"]["c"]["running"]["ground"]["metres"] == 1000)
    picks = page.get_by_role("group", name="How far does Ana go?")
    picks.get_by_role("button", name="20 m difficulty 10").click()
    expect(page.locator(".fc-prompt .fc-summary")).to_contain_text("20 m, two Moves: difficulty 10")

    button(page, "Pursuers run by themselves").click()
    expect(page.locator(".fc-picks")).to_have_count(0)
    button(page.locator(".fc-roster li").filter(has_text="Scout"), "Runs by itself").click()
    expect(page.locator(".fc-picks h3")).to_have_text(["How far does Scout go?"])


def test_a_large_negative_number_keeps_its_sign_in_its_box_and_a_position_is_undone(gm):
    page = gm.start_chase("Ana")
    token, position = opened_token(page, "Ana"), "Position in the chase (m)"
    enter(token, "Standing modifier", "-120")
    expect(row_of(page, "Ana")).to_contain_text("GM −120")
    expect(field(token, "Standing modifier")).to_have_value("−120")
    enter(token, position, "-1,250.5")
    expect(field(token, position)).to_have_value("−1250.5")
    button(message(page), "Undo").click()
    expect(field(token, position)).to_have_value("0")


def test_a_draft_outlasts_a_reload_and_another_game_until_it_is_discarded(gm):
    page = gm.start_chase("Ana")

    def second_terrain():
        button(page, "Rules").click()
        button(page, "Terrains").click()
        return field(page, "Row 2: Adds")

    second_terrain().fill("7")
    gm.foundry.ok("configure", settings={"ruleset": "swd6"})
    expect(page.locator(".fc-draft")).to_have_count(0)
    gm.foundry.ok("configure", settings={"ruleset": "d6"})
    page.reload()
    expect(second_terrain()).to_have_value("7")
    assert gm.state()["settings"]["d6_terrains"] is None
    button(page, "Discard them").click()
    page.reload()
    expect(second_terrain()).to_have_value("5")


def test_changing_game_asks_first_and_undo_brings_everything_back(gm):
    page = gm.start_chase("Ana")
    gm.foundry.ok("override", action="set_modifier", token="Ana", value=3)
    gm.move("Ana", 15, total=12)
    before = gm.state()
    button(page, "Rules").click()
    button(page, "RinKaNou").click()
    expect(page.locator(".fc-confirm")).to_contain_text("Change to RinKaNou?")
    button(page, "Keep playing").click()
    assert gm.state() == before
    button(page, "RinKaNou").click()
    button(page, "Change the game").click()
    expect(message(page)).to_contain_text("“Game” is now: RinKaNou.")
    button(message(page), "Undo").click()
    expect(button(page, "OpenD6")).to_have_attribute("aria-pressed", "true")
    assert (gm.token("Ana")["modifier"], gm.token("Ana")["covered"]) == (3, {"run": 15})


def test_namesakes_and_deleted_tokens_are_told_apart_and_rulings_are_logged_as_such(gm):
    page = gm.start_chase("a", "b", "c")
    for metres, key in enumerate("abc", 1):
        gm.foundry.ok("token", token=key, name="Guard", sheet=SHEET)
        gm.move(key, metres)
    expect(page.locator(".fc-token th")).to_have_text(["Guard", "Guard (2)", "Guard (3)"])
    gm.move("c", 15)
    page.get_by_label("Reason for your next change").fill("a tailwind")
    button(opened_prompt(page, "Guard (3)"), "Add a die").click()
    expect(button(page, "Roll 4D+1")).to_be_visible()
    enter(page.locator(".fc-prompt"), "Total", 2)
    button(page.locator(".fc-recent"), "Change").click()
    button(page.locator(".fc-recent"), "Pass").click()
    expect(page.locator(".fc-recent")).to_contain_text("Passed (the GM’s ruling, at difficulty 5)")

    gm.foundry.ok("forget", token="b")
    button(page, "Log").click()
    entries = page.locator(".fc-entry")
    expect(entries.filter(has_text="Guard (3)’s roll by +1D")).to_contain_text("a tailwind")
    expect(entries.filter(has_text="Passed")).to_contain_text("the GM’s ruling")
    field(page, "Whose entries").select_option(label="Guard (2) (deleted)")
    expect(entries).to_have_count(1)
    expect(entries).to_contain_text("Guard (2) moved 2 m on foot.")


def test_a_vehicle_declares_a_stunt_and_a_fall_takes_the_height_that_is_typed(gm):
    page = gm.start_chase("Ana", "Bo", "Cart")
    gm.foundry.ok("token", token="Cart", name="Cart", sheet={"kind": "vehicle", "move": 20})
    rider = opened_token(page, "Bo")
    field(rider, "Rides on").select_option(label="Cart")
    button(rider, "At the controls").click()
    expect(message(page)).to_contain_text("The pilot, Bo, has no dice to drive with.")
    gm.foundry.ok("token", token="Bo", name="Bo", sheet={"move": 10, "dice": {"drive": "4D"}})
    button(rider, "At the controls").click()
    expect(message(page)).to_contain_text("Bo took the controls of Cart.")
    gm.move("Cart", 25)
    prompt = opened_prompt(page, "Cart")
    prompt.get_by_role("button", name="sideswipe").click()
    expect(prompt.locator(".fc-summary")).to_contain_text("difficulty 10")

    legs = [{"mode": "jump", "metres": 6, "height": 6}]
    jump = gm.foundry.ok("move", token="Ana", clock="c", legs=legs)["prompt"]
    gm.foundry.ok("roll", prompt=jump["id"], total=3)
    notice = page.locator(".fc-notice")
    expect(notice).to_contain_text("may fall 6 m, for 4D of damage")
    enter(notice, "Height (m)", "9,5")
    expect(notice).to_contain_text("Ana fell 9.5 m: 6D of damage.")
    enter(notice, "Total", 21)
    expect(row_of(page, "Ana")).to_contain_text("Damage 21")


def test_a_remark_folds_away_by_itself_and_a_decision_does_not(gm):
    gm.page.clock.install()
    page = gm.start_chase("Ana", "Bo")
    gm.move("Ana", 15)
    gm.foundry.ok("round", clock="c", round=2)
    gm.move("Bo", 5, "swim", total=1)
    notices = page.locator(".fc-notice:visible")
    expect(notices).to_contain_text(["Bo is drowning", "Ana had not rolled"])
    page.clock.fast_forward(21_000)
    expect(notices).to_have_count(1)
    button(page, "1 earlier remark").click()
    expect(notices).to_contain_text(["Bo is drowning", "Ana had not rolled"])
