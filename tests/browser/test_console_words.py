"""The wording that the console and the module share."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from tests.bridge import evening
from tests.browser.console import sit_down

LANG = Path(__file__).parents[2] / "foundry-module/lang"


def texts(name, language):
    def flatten(tree, path):
        for key, value in tree.items():
            yield from flatten(value, f"{path}{key}.") if isinstance(value, dict) else [(path + key, value)]

    return dict(flatten(json.loads((LANG / f"{name}.{language}.json").read_text(encoding="utf-8")), ""))


@pytest.mark.parametrize("name", ["terms", "console"])
def test_english_and_french_have_the_same_keys_and_placeholders(name):
    english, french = (
        {key: set(re.findall(r"{\w+}", text)) for key, text in texts(name, language).items()}
        for language in ("en", "fr")
    )
    assert english == french


@pytest.fixture(scope="module")
def gm(browser, tmp_path_factory):
    with sit_down(browser, tmp_path_factory.mktemp("words")) as sitting:
        sitting.page.goto(sitting.url)
        load = """async () => {
            const { loadWords } = await import("/modules/foulee/console/page-words.js");
            const { entrySentence } = await import("/modules/foulee/console/log-words.js");
            Object.assign(window, { en: await loadWords("en"), fr: await loadWords("fr"), entrySentence });
        }"""
        sitting.page.evaluate(load)
        yield sitting


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("fr.metres(12.5)", "12,5 m"),
        ("en.number(-0)", "0"),
        ("[0, 0.001, 0.5, 0.999, 1].map(en.percent)", ["0%", "< 1%", "50%", "> 99%", "100%"]),
        (
            "[4.26, 59.99, 90, 3599.9, 9000].map(en.duration)",
            ["4.3 s", "1 min", "1 min 30 s", "1 h", "2 h 30 min"],
        ),
        ("['12,5', ' 12.5 ', '−3', '+4', '1 200', ',5'].map(fr.parseNumber)", [12.5, 12.5, -3, 4, 1200, 0.5]),
        ("['', 'ten', '1,2,3', '1e3', '1 2', '0x10', 'Infinity'].map(en.parseNumber)", [None] * 7),
        ("en.error({code: 'new_code', message: 'As the bridge said.'})", "As the bridge said."),
        ("en.notice({code: 'prone', name: '{metres} $&', data: {}})", "{metres} $& tripped."),
        (
            "en.notice({code: 'withdrawn', name: 'Ana', data: {metres: 0}})",
            "Ana had not rolled when the round ended.",
        ),
        (
            "en.summary({metres: 2, mode: 'swim', moves: 1, difficulty: 5, action: false})",
            "2 m, one Move: difficulty 5; a move this short is not an action",
        ),
        (
            "en.result({prompt: {mode: 'jump', difficulty: 15, bonus: 5}, total: 10,"
            " outcome: 'passed', covered: 5})",
            "Passed (10 + 5 for the run-up against difficulty 15): covers 5 m this round.",
        ),
    ],
)
def test_numbers_and_sentences_read_as_people_write_them(gm, call, expected):
    assert gm.page.evaluate(f"() => {call}") == expected


@pytest.mark.parametrize("ruleset", ["d6", "rinkanou"])
def test_every_setting_has_a_name_a_line_of_help_and_named_choices(gm, ruleset):
    client = gm.bridge.join(world=ruleset)
    client.ok("configure", settings={"ruleset": ruleset})
    wanted = {
        f"FOULEE.console.setting.{setting['name']}.{part}"
        for setting in client.ok("state")["catalogue"]["settings"]
        for part in ("name", "help", *setting.get("choices", ()))
    }
    assert wanted - texts("console", "en").keys() == set()


def test_all_that_a_random_evening_brings_is_worded_in_both_languages(gm):
    client = gm.bridge.join(world="evening", watch=True)
    evening.set_table(client)
    evening.play(client, Random(5), 900)
    word = """(updates) => [en, fr].flatMap((words) => updates.flatMap(({ entries, prompts, notices }) => [
        ...(entries ?? []).map((entry) => entrySentence(words, entry)),
        ...Object.values(prompts ?? {}).flatMap((p) => (p ? [words.summary(p), ...words.reasons(p)] : [])),
        ...Object.values(notices ?? {}).flatMap((notice) =>
            notice ? [words.notice(notice), ...notice.choices.map((c) => words.choice(notice, c))] : []),
    ]))"""
    updates = json.dumps(client.take_pushes("update"))
    sentences = set(gm.page.evaluate(f"(text) => ({word})(JSON.parse(text))", updates))
    assert len(sentences) > 500
    unworded = re.compile(r"undefined|null|NaN|FOULEE|[{_]|^[a-z]+$|^$|\(\)|  ")
    assert [sentence for sentence in sentences if unworded.search(sentence)] == []
