"""The table changes under the GM's hands: nothing typed is lost, and no override goes astray."""

import pytest
from playwright.sync_api import expect

from tests.browser.console import (
    button,
    enter,
    field,
    message,
    opened_prompt,
    opened_token,
    prompt_of,
    row_of,
)


def test_updates_leave_the_focus_the_caret_and_the_typed_text_alone(gm):
    page = gm.start_chase("Ana", "Bo", "Cy")
    first = gm.move("Ana", 15)
    gm.move("Bo", 15)
    total = field(opened_prompt(page, "Bo"), "Total")
    total.fill("13")
    total.press("Home")

    gm.foundry.ok("roll", prompt=first["id"], total=9)
    gm.move("Cy", 15)
    expect(prompt_of(page, "Cy")).to_be_visible()
    page.keyboard.type("2")
    expect(total).to_have_value("213")
    page.keyboard.press("Enter")
    assert [roll["total"] for roll in gm.rolls("Bo")] == [213]


def test_typing_survives_a_squad_shrinking_to_one(gm):
    page = gm.start_chase("Ana", "Bo")
    first = gm.move("Ana", 15, group="g")
    gm.move("Bo", 15, group="g")
    button(page.locator(".fc-squad"), "Bo").click()
    field(page, "Total").fill("1")
    gm.foundry.ok("roll", prompt=first["id"], total=9)
    expect(page.locator(".fc-squad")).to_have_count(0)
    page.keyboard.type("7")
    expect(field(page, "Total")).to_have_value("17")


def test_what_was_typed_for_one_prompt_never_passes_to_its_successor(gm):
    page = gm.start_chase("Ana")
    gm.move("Ana", 15)
    field(opened_prompt(page, "Ana"), "Total").fill("3")
    gm.move("Ana", 19)
    expect(prompt_of(page, "Ana")).to_contain_text("19 m")
    page.keyboard.press("Enter")
    expect(field(opened_prompt(page, "Ana"), "Total")).to_have_value("")
    assert gm.token("Ana")["rolls"] == []


def test_an_override_typed_before_another_gm_acted_is_refused_and_can_be_repeated(gm):
    page = gm.start_chase("Ana")
    prompt = gm.move("Ana", 15)
    total = field(opened_prompt(page, "Ana"), "Total")
    total.fill("7")
    gm.foundry.ok("override", action="set_difficulty", prompt=prompt["id"], value=20)
    expect(prompt_of(page, "Ana")).to_contain_text("difficulty 20")

    total.press("Enter")
    expect(message(page)).to_contain_text("That changed in the meantime, so nothing was done.")
    assert gm.token("Ana")["rolls"] == []
    total.press("Enter")
    expect(page.locator(".fc-recent")).to_contain_text("7 against difficulty 20")


def test_a_click_on_a_prompt_that_was_just_answered_is_refused(gm):
    page = gm.start_chase("Ana", "Bo")
    prompt = gm.move("Ana", 15, group="g")
    gm.move("Bo", 15, group="g")
    expect(page.locator(".fc-member")).to_have_count(2)
    # The screen stands still, as it does for the instant that an update takes to arrive.
    page.evaluate(
        "() => { window.frame = requestAnimationFrame; requestAnimationFrame = (f) => (window.due = f); }"
    )
    gm.foundry.ok("roll", prompt=prompt["id"], total=9)
    button(page, "Fail all").dispatch_event("click")
    assert gm.rolls("Bo")[0]["forced"] == "fail"
    page.evaluate("() => { requestAnimationFrame = window.frame; window.due?.(); }")
    expect(message(page)).to_contain_text("1 of 2 done. For the rest: That roll has already been answered")
    assert [roll["outcome"] for roll in gm.token("Ana")["rolls"]] == ["passed"]


def test_a_prompt_that_slides_under_the_pointer_does_not_take_the_click(gm):
    page = gm.start_chase("Ana", "Bo")
    first = gm.move("Ana", 15)
    gm.move("Bo", 15)
    button(prompt_of(page, "Bo"), "Fail").click(trial=True)
    button(prompt_of(page, "Ana"), "Fail").hover()
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    gm.foundry.ok("roll", prompt=first["id"], total=9)
    expect(page.locator(".fc-prompt")).to_have_count(1)
    page.mouse.down()
    page.mouse.up()

    animations.send("Animation.setPlaybackRate", {"playbackRate": 1})
    button(prompt_of(page, "Bo"), "Pass").click()
    assert [roll["forced"] for roll in gm.rolls("Bo")] == ["pass"]


def test_the_page_shows_an_outage_keeps_what_was_typed_and_recovers_by_itself(gm):
    page = gm.start_chase("Ana")
    token = opened_token(page, "Ana")
    with gm.outage():
        expect(page.locator(".fc-outage")).to_contain_text(f"ws://127.0.0.1:{gm.bridge.port}/ws")
        enter(token, "Pace: Run", 25)
        expect(message(page)).to_contain_text("The bridge cannot be reached.")
    expect(page.locator(".fc-outage")).to_be_empty()
    page.keyboard.press("Enter")
    expect(row_of(page, "Ana")).to_contain_text("5 to 45 m")


@pytest.mark.parametrize(
    ("label", "typed", "complaint"),
    [
        ("Pace: Run", "fast", "“Pace: Run” needs a number."),
        ("Pace: Run", "", "“Pace: Run” needs a number."),
        ("Pace: Run", "-4", "The bridge could not accept that. The distance must be at least 0."),
        ("Standing modifier", "1.5", "“Standing modifier” needs a whole number."),
    ],
)
def test_a_bad_value_is_explained_kept_and_changes_nothing(gm, label, typed, complaint):
    page = gm.start_chase("Ana")
    seq = gm.state()["seq"]
    enter(opened_token(page, "Ana"), label, typed)
    expect(message(page)).to_contain_text(complaint)
    expect(field(page, label)).to_have_value(typed)
    assert gm.state()["seq"] == seq


def test_a_prompt_is_overruled_by_keyboard_alone_and_the_focus_stays_nearby(gm):
    page = gm.start_chase("Ana", "Bo")
    gm.move("Ana", 15)
    gm.move("Bo", 15)
    expect(prompt_of(page, "Bo")).to_be_visible()
    button(page, "Rules").focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(message(page)).to_contain_text("The GM passed Ana’s roll.")
    page.keyboard.press("Tab")
    expect(button(prompt_of(page, "Bo"), "Roll 3D+1")).to_be_focused()
