"""Opens and fills the module's own windows, as a GM does."""

from playwright.sync_api import expect


def open_menu(client, key, window):
    client.locator("[data-action=settings]").click()
    client.locator(f'[data-key="foulee.{key}Menu"]').click()
    return client.locator(window)


def fill(window, **boxes):
    for name, value in boxes.items():
        box = window.locator(f'[name="{name}"]')
        if box.evaluate("(box) => box.tagName") == "SELECT":
            box.select_option(value)
        else:
            box.fill(value)


def submit(window, **boxes):
    fill(window, **boxes)
    window.locator("[type=submit]").click()


def save(window, **boxes):
    submit(window, **boxes)
    expect(window).to_have_count(0)


def complaint(window, name):
    return window.locator(f'[name="{name}"]').evaluate("(box) => box.validationMessage")


def open_token_form(client, token):
    client.open_hud(token).locator('[data-tooltip="FOULEE.sheet.token.title"]').click()
    return client.locator("[id^=foulee-token-]")


def known(table, token):
    """What the bridge holds of a token; nothing until the module has told it."""
    return table.state()["tokens"].get(table.uuid(token), {})


def sheet_of(table, token):
    return table.wait(lambda: known(table, token))["sheet"]


def wait_for_sheet(table, token, **fields):
    table.wait(lambda: {name: sheet_of(table, token).get(name) for name in fields}, fields)


def wait_for_bands(client, token):
    """Waits until this client's ruler has the bands for all that the bridge knows of the token."""
    mirrored = """import("/modules/foulee/scripts/link/link.js").then(({ link: { mirror } }) =>
        mirror.bands.has(token.uuid) && mirror.tokens.get(token.uuid))"""
    fights = client.token(token, "game.combats.some((combat) => combat.started)")

    def is_current():
        mine, theirs = client.token(token, mirrored), known(client.table, token)
        return mine and mine["rev"] == theirs.get("rev") and bool(mine["clock"]) == fights

    client.table.wait(is_current)
