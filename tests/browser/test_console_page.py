"""The bridge's own page: getting in, and being usable by everyone once there."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from foulee_bridge.server import Keyring
from tests.browser.console import button, enter, opened_prompt, opened_token, sit_down
from tests.browser.play import MIRA, fight, open_card

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
HOSTILE = "<img src=x onerror=alert(1)>"
TABS = ("Log", "World", "What if", "Rules", "Table")


def test_a_wrong_code_is_refused_and_a_right_one_leads_to_the_first_world_paired(gm):
    page = gm.page
    page.goto(gm.url)
    enter(page, "Pairing code", "AAAA-AAAA")
    expect(page.get_by_role("alert")).to_contain_text("The bridge refused that code")
    enter(page, "Pairing code", gm.bridge.code())
    expect(page.locator("main")).to_contain_text("No world is paired yet")
    expect(page.locator("main")).to_contain_text("foulee install-module")

    foundry = gm.bridge.join(role="foundry", title="The Salt Road")
    foundry.ok("presence", users=[{"id": "u", "name": "Noor", "gm": True, "active": True}])
    expect(page.locator("header")).to_contain_text("The Salt Road")
    expect(page.locator(".fc-presence .fc-chip")).to_have_text(
        ["Foundry connected", "Noor (GM)", "1 console"]
    )


def test_a_link_pairs_once_leaves_no_trace_in_the_address_and_still_opens_later(gm):
    gm.bridge.join(role="foundry")
    link = f"{gm.url}#code={gm.bridge.code()}"
    for _ in range(2):
        gm.page.goto("about:blank")
        gm.page.goto(link)
        expect(button(gm.page, "New chase")).to_be_visible()
        assert gm.page.url == gm.url


def test_the_gm_picks_among_worlds_and_sees_only_that_one(gm):
    for world in ("North", "South"):
        gm.bridge.join(role="foundry", world=world).ok("token", token="t", name=f"{world}erner", sheet={})
    gm.page.goto(f"{gm.url}#code={gm.bridge.code()}")
    button(gm.page, "South").click()
    expect(gm.page.locator(".fc-token")).to_contain_text(["Southerner"])
    button(gm.page, "Change world").click()
    button(gm.page, "North").click()
    gm.page.reload()
    expect(gm.page.locator(".fc-token")).to_contain_text(["Northerner"])


def test_a_revoked_page_forgets_the_table_and_asks_for_a_code(gm):
    gm.bridge.join(role="foundry").ok("token", token="t", name="Ana", sheet={})
    gm.page.goto(f"{gm.url}#code={gm.bridge.code()}")
    expect(gm.page.locator("main")).to_contain_text("Ana")
    keyring = Keyring(gm.bridge.data)
    with gm.outage():
        keyring.revoke(*keyring.pairings())
    expect(gm.page.get_by_label("Pairing code")).to_be_visible()
    expect(gm.page.locator("main")).not_to_contain_text("Ana")


def test_the_page_follows_the_browsers_language_and_remembers_the_switches(browser, tmp_path):
    with sit_down(browser, tmp_path, locale="fr-CA") as gm:
        page = gm.start_chase("Ana")
        gm.move("Ana", 12.5)
        expect(page.locator(".fc-summary")).to_contain_text("12,5 m, deux Déplacements : difficulté 5")
        button(page, "Sombre").click()
        button(page, "English").click()
        page.reload()
        expect(page.locator(".fc-summary")).to_contain_text("12.5 m, two Moves")
        expect(page.locator("main .foulee-console")).to_have_css("color-scheme", "dark")


def crowd(gm, name):
    """Something of everything, with `name` wherever a user's text can go."""
    page = gm.start_chase(name, "Bo", "Cy", "Di", "Ed")
    gm.foundry.ok("round", clock="c", round=1, name=name)
    gm.foundry.ok("presence", users=[{"id": "u", "name": name, "gm": False, "active": True}])
    gm.foundry.ok("override", action="start_breath", token=name, total=9, by=name, reason=name)
    gm.foundry.ok("throw", prompt=gm.move(name, 12)["id"], faces={"plain": [3, 4], "wild": [1]})
    gm.move(name, 4, "climb")
    gm.move("Bo", 8, "swim", total=2)
    gm.move("Cy", 15, group="g")
    gm.move("Di", 15, group="g")
    opened_prompt(page, name)
    opened_token(page, name)
    button(page, "New chase").click()
    return page


def test_a_hostile_name_is_text_everywhere(gm):
    page = crowd(gm, HOSTILE)
    button(page, "Options").click()
    places = (
        "presence",
        "prompt",
        "notice",
        "recent",
        "new-chase",
        "clock-head",
        "standings",
        "roster",
        "token",
        "editor",
    )
    for place in places:
        expect(page.locator(f".fc-{place}").filter(has_text=HOSTILE).first).to_be_visible()
    button(page.locator(".fc-prompt").first, "Pass").click()
    expect(page.locator(".fc-message")).to_contain_text(f"The GM passed {HOSTILE}’s roll.")
    assert page.locator("img").count() == 0
    button(page, "Log").click()
    expect(page.locator(".fc-log")).to_contain_text(f"by {HOSTILE} · {HOSTILE}")
    expect(page.locator("select")).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0


def serious_faults(frame, selector="html"):
    if not frame.evaluate("() => 'axe' in window"):
        frame.evaluate(AXE.read_text(encoding="utf-8"))
    check = """async (selector) => {
        await Promise.allSettled(document.querySelector(selector).getAnimations({subtree: true})
            .map((animation) => animation.finished));
        const { violations } = await axe.run(selector);
        return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
            .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    }"""
    return frame.evaluate(check, selector)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_serious_and_nothing_overflows(browser, tmp_path, scheme, width):
    with sit_down(browser, tmp_path, color_scheme=scheme, viewport={"width": width, "height": 2400}) as gm:
        gm.page.goto(gm.url)
        expect(gm.page.get_by_label("Pairing code")).to_be_visible()
        assert serious_faults(gm.page) == []
        page = crowd(gm, "Anastasia-of-the-Salt-Road-and-the-Seven-Bridges")
        gm.foundry.ok("override", action="set_quarry", clock="c", tokens=["Bo"])
        gm.foundry.ok("override", action="set_mapless", clock="c", lead=20)
        for opener in ("Options", "Rules", "Turns", "Copy row 1"):
            button(page, opener).click()
        for tab, sign in zip(TABS, ("entry", "main .fc-card", "bands", "setting", "standings"), strict=True):
            button(page, tab).click()
            expect(page.locator(f".fc-{sign}").first).to_be_visible()
            assert serious_faults(page) == []
            boxes = page.locator("html, .fc-body, .fc-main, .fc-waiting, .fc-card")
            spilling = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.className)"
            assert boxes.evaluate_all(spilling) == []


def test_on_a_tablet_every_button_fits_a_finger_and_a_tap_overrules(browser, tmp_path):
    tablet = {"has_touch": True, "is_mobile": True, "viewport": {"width": 820, "height": 1180}}
    with sit_down(browser, tmp_path, **tablet) as gm:
        page = crowd(gm, "Ana")
        small = "(all) => all.filter((e) => e.offsetHeight < 40).map((e) => e.textContent)"
        assert page.locator(".foulee-console button:visible").evaluate_all(small) == []
        button(page.locator(".fc-squad"), "Pass all").tap()
        assert [gm.rolls(name)[0]["outcome"] for name in ("Cy", "Di")] == ["passed"] * 2


def test_inside_foundry_the_console_keeps_names_as_text_and_passes_axe(open_table):
    table = fight(open_table, MIRA | {"name": HOSTILE})
    table.player.drag(HOSTILE, (27, 2))
    expect(open_card(table.player)).to_contain_text(HOSTILE)
    table.gm.locator("[data-tool=foulee-console]").click()
    console = table.gm.locator("#foulee-console .foulee-console")
    expect(opened_prompt(console, HOSTILE)).to_contain_text(HOSTILE)
    assert console.locator("img").count() == 0
    assert serious_faults(table.gm.frame, "#foulee-console .foulee-console") == []
