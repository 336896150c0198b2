"""Raw actors in, sheets out: the presets, the mapping and what the GM types."""

import pytest

from foulee_bridge.table.sheets.forms import sheet_forms
from foulee_bridge.table.sheets.reading import read, wanted
from foulee_bridge.table.sheets.source import Source
from tests.table.playing import Table

ABSENT = object()
USUAL = {"pip_per_dice": 3, "use_wild_die": True, "deadliness": 3, "npc-deadliness": 3}
SKILL_ATTRIBUTES = {"Swim": "str", "Nadar": "str", "Climb/Jump": "str", "Escalar/Saltar": "str"}


def extract(document, paths):
    def at(path):
        found = document
        for key in path.split("."):
            found = found.get(key, ABSENT) if isinstance(found, dict) else ABSENT
        return found

    data = {path: at(path) for path in paths if at(path) is not ABSENT}
    return {"name": document.get("name", ""), "type": document.get("type", "character"), "data": data}


def source(actor, system="od6s", settings=None, mapping=None, typed=None, crew=None):
    """Only what the catalogue asks for, as the module sends it."""
    asked, mapped = wanted().get(system, wanted()[""]), list((mapping or {}).values())

    def whole(actor):
        items = [extract(item, asked["item"] + mapped) for item in actor.get("items", [])]
        return extract(actor, asked["actor"] + mapped) | {"items": items}

    return Source(
        system=system,
        settings={
            key: value for key, value in (USUAL | (settings or {})).items() if key in asked["settings"]
        },
        mapping=mapping or {},
        actor=whole(actor),
        crew=crew and whole(crew),
        typed=typed or {},
    )


def sheet(*actor, **given):
    return read(source(*actor, **given)).sheet.model_dump(mode="json", exclude_defaults=True)


def previews(*actor, ruleset="d6", **given):
    groups = sheet_forms(ruleset, source(*actor, **given))["mapping"].values()
    return {line["key"]: (line["read"], line["note"]) for lines in groups for line in lines if "read" in line}


def pips(base):
    return {"base": base, "mod": 0, "score": base}


def space(type="character", move=10, wounds=0, skills=None, items=(), flags=None, system=None, **attributes):
    """An OpenD6 Space actor."""
    learnt = [
        {
            "name": name,
            "type": "skill",
            "system": {"attribute": SKILL_ATTRIBUTES.get(name, "agi"), **pips(base)},
        }
        for name, base in ({"Running": 3} if skills is None else skills).items()
    ]
    data = {
        "move": {"value": move},
        "attributes": {key: pips(attributes.get(key, 9)) for key in ("agi", "str", "mec")},
        "wounds": {"value": wounds},
        "characterpoints": {"value": 5},
        "fatepoints": {"value": 1},
    }
    return {"type": type, "system": data | (system or {}), "items": [*learnt, *items], "flags": flags or {}}


@pytest.mark.parametrize("system", ["od6s", "nonex-ist-od6s"])
def test_opend6_space_adds_skill_to_attribute_under_either_id(system):
    actor = space(move=12, agi=10, str=8, wounds=3, skills={"Running": 4, "Climb/Jump": 2})
    assert sheet(actor, system) == {
        "move": 12,
        "dice": {"run": "4D+2", "swim": "2D+2", "climb": "3D+1", "jump": "3D+1", "fly": "3D+1"},
        "trained": ["climb"],
        "penalty": 2,
    }


def test_opend6_space_reads_each_kind_of_actor_as_it_would_roll_it():
    busy = space(system={"stuns": {"current": 1}}, items=[{"name": "Shoot", "type": "action"}] * 3)
    assert sheet(space(system={"use_wild_die": False}))["wild_die"] is False
    assert sheet(busy)["penalty"] == 3
    assert "trained" not in sheet(space(skills={"Climb/Jump": 0}))
    assert "move" not in sheet(space(move=-3))
    runners = space(system={"roll_mod": -2}), space(skills={" COURSE ": 6}), space(skills={"Gunrunning": 6})
    assert [sheet(actor)["dice"]["run"] for actor in runners] == ["3D+1", "5D", "3D"]


def test_opend6_space_follows_its_own_settings():
    hero, guard = (space(type, wounds=3, agi=10, skills={"Running": 4}) for type in ("character", "npc"))
    settings = {"default_wild_one": 0, "bodypoints": 0}
    assert (sheet(hero, settings=settings).get("wild_one"), sheet(hero, settings=settings)["penalty"]) == (
        None,
        2,
    )
    assert sheet(hero, settings={"default_wild_one": 2})["wild_one"] == "cancel"
    settings |= {"deadliness": 1, "npc-deadliness": 4}
    assert [sheet(actor, settings=settings)["penalty"] for actor in (hero, guard)] == [1, 3]
    assert sheet(hero, settings=settings | {"bodypoints": 1})["penalty"] == 2
    assert sheet(hero, settings={"flat_skills": True})["dice"]["run"] == "3D+5"
    assert sheet(hero, settings={"flat_skills": True, "pip_per_dice": 4})["dice"]["run"] == "2D+6"


def test_opend6_spaces_spanish_skills_are_read_and_a_skill_that_is_not_found_is_shown_as_such():
    actor = space(skills={"Correr": 6, "Nadar": 3, "Escalar/Saltar": 1})
    assert sheet(actor)["dice"] == {"run": "5D", "swim": "4D", "climb": "3D+1", "jump": "3D+1", "fly": "3D"}
    assert (previews(actor)["dice_run"], previews(actor)["dice_fly"]) == (("5D", None), ("3D", "no_skill"))
    assert sheet(space(skills={"Navegar (Gravedad 0)": 3}))["dice"]["fly"] == "4D"


def test_opend6_spaces_custom_effects_add_to_their_skill():
    actor = space(system={"customeffects": {"skills": {"Running": "4", "Swim": 3}}})
    assert (sheet(actor)["dice"]["run"], sheet(actor)["dice"]["swim"]) == ("5D+1", "3D")


def test_points_come_with_their_path_the_systems_limit_and_the_receipts():
    actor = space(flags={"foulee": {"receipts": ["o1", 7]}})
    purses = read(source(actor, settings={"character_points_skill_limit": 3})).purses
    assert {kind: tuple(vars(purse).values()) for kind, purse in purses.items()} == {
        "character": ("system.characterpoints.value", 5, 3, ("o1",)),
        "fate": ("system.fatepoints.value", 1, None, ("o1",)),
    }
    mapped = read(
        source({"system": {"luck": {"value": "3"}}}, "other", mapping={"fate": "system.luck"})
    ).purses
    assert {kind: (purse.path, purse.count) for kind, purse in mapped.items()} == {
        "fate": ("system.luck.value", 3)
    }


def test_star_wars_gives_pools_penalties_and_points():
    system = {"move": 11, "DEX": {"dice": 3, "pips": 1}, "STR": {"dice": 2, "pips": 0}, "forcePoints": 1}
    system |= {"penaltyDice": 1, "keepUpPenalty": 1, "penaltyPips": 2, "characterPoints": 4}
    skill = {"name": "Climbing/Jumping", "type": "skill", "system": {"rank": 1, "dicePool": 3, "pips": 2}}
    actor = {"system": system, "items": [skill]}
    assert sheet(actor, "starwarsd6") == {
        "move": 11,
        "dice": {"run": "3D+1", "swim": "2D", "climb": "3D+2", "jump": "3D+2"},
        "trained": ["climb"],
        "penalty": 2,
        "penalty_pips": 2,
    }
    purses = read(source(actor, "starwarsd6")).purses
    assert {kind: purse.count for kind, purse in purses.items()} == {"character": 4, "fate": 1}


def test_an_unknown_system_gives_only_souplesse_and_movement_score():
    actor = {"system": {"souplesse": "60", "movement_score": 45, "move": 10}}
    assert sheet(actor, "homebrew") == {"souplesse": 60, "movement_score": 45}
    assert read(source(actor, "homebrew")).purses == {}


def test_mapped_skills_are_found_whatever_their_case_and_accents():
    skills = {"ESCALADE": 5, "Athlétisme": 1, "Natation": 0}
    items = [{"name": name, "type": "talent", "system": {"rank": rank}} for name, rank in skills.items()]
    mapping = {"item_dice": "system.rank", "bare": "pips", "skills": "added", "skill_run": "athletisme"}
    mapping |= {f"attribute_{mode}": "system.body" for mode in ("run", "climb", "swim")}
    assert sheet({"system": {"body": 8}, "items": items}, "homebrew", mapping=mapping) == {
        "dice": {"run": "3D", "swim": "2D+2", "climb": "4D+1"},
        "trained": ["climb"],
    }


def test_a_mapping_changes_only_what_it_names_of_a_preset():
    found = sheet(space(skills={"Sprint": 6}), mapping={"skill_run": "sprint"})
    assert (found["dice"]["run"], found["move"]) == ("5D", 10)


@pytest.mark.parametrize(
    ("path", "preview"),
    [
        ("system.sprint", ("4D", None)),
        ("system.blank", ("2D", "no_skill")),
        ("system.sprnit", (None, "not_found")),
        ("system.motto", (None, "unreadable")),
    ],
)
def test_the_attribute_stands_in_for_a_blank_skill_and_never_for_a_mistyped_path(path, preview):
    actor = {"system": {"sprint": "4D", "blank": "", "motto": "fast", "agility": "2D"}}
    mapping = {"skill_run": path, "attribute_run": "system.agility"}
    assert previews(actor, "homebrew", mapping=mapping)["dice_run"] == preview


@pytest.mark.parametrize(
    ("key", "raw", "value"),
    [
        *[("move", raw, 7.5) for raw in ("7,5", " 7.5 m ", {"value": 7.5}, "750 cm")],
        *[("move", raw, 9.144) for raw in ("30 ft", "9.144", "9,1440")],
        *[("move", raw, 2000) for raw in ("2000", "2 000", "2,000.0", "2.000,0 m", "2 km", "2 000.000")],
        *[("move", raw, 0.25) for raw in ("0.250", "0,250", "1/4")],
        ("move", "7 1/2", 7.5),
        ("move", 0, 0),
        *[
            ("move", raw, None)
            for raw in ("fast", "1,000", "10/12", "3/5", "30/10", -3, 0.001, True, 10**400, [], "x" * 10_000)
        ],
        *[("movement_score", raw, 65) for raw in ("65%", "65 %", "65\u202f%", 65)],
        *[("penalty", raw, 1) for raw in (1, -1, "-1", "−1D", "1d6")],
        *[("penalty", raw, None) for raw in ("1.5", 101, "1D+1")],
        *[("dice_run", raw, "5D+1") for raw in ("5d6 + 1", "5D+1", {"dice": "5", "pips": 1})],
        *[("dice_run", raw, None) for raw in ("101D", "0D", "-2D", "5", "5d8", "3D+101")],
        ("wild_die", "false", False),
        ("wild_one", "sometimes", None),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_value_is_read_as_people_write_it_or_refused(key, raw, value):
    ruleset = "rinkanou" if key == "movement_score" else "d6"
    lines = sheet_forms(ruleset, source({}, "homebrew", typed={key: raw}))["lines"]
    (line,) = (line for line in lines if line["field"]["key"] == key)
    assert (line["typed"], bool(line["refused"])) == (value, value is None)


@pytest.mark.parametrize(
    "raw", ["2.000", "1,000", "1.500 m", "12,500 km", " 2.000m", "9,144", {"value": "2.000"}]
)
def test_thousands_or_decimals_are_refused_for_that_reason_typed_mapped_or_under_a_preset(raw):
    def line(*actor, **given):
        (found,) = (
            it for it in sheet_forms("d6", source(*actor, **given))["lines"] if it["field"]["key"] == "move"
        )
        return found["read"], found["note"], found["typed"], found["refused"]

    assert line(space(), typed={"move": raw}) == (10, None, None, "two_faced")
    assert line(space(move=raw)) == (None, "two_faced", None, None)
    assert line(space(system={"speed": raw}), mapping={"move": "system.speed"}) == (
        None,
        "two_faced",
        None,
        None,
    )


def test_a_presets_value_stands_in_where_a_mapped_path_holds_nothing():
    assert sheet(space(), mapping={"move": "system.speed"})["move"] == 10


@pytest.mark.parametrize(
    ("raw", "preview"),
    [(" 12 ", (12, None)), ("1.000", (None, "two_faced"))]
    + [(raw, (None, "unreadable")) for raw in ("3/4", "5/5", "1 000", "1e3")],
)
def test_points_that_could_not_be_written_back_as_they_are_kept_are_not_spent(raw, preview):
    assert previews({"system": {"luck": raw}}, "homebrew", mapping={"fate": "system.luck"})["fate"] == preview


@pytest.mark.parametrize(
    ("system", "unread"), [({"hurt": "badly"}, ("penalty",)), ({"hurt": "-1"}, ()), ({}, ())]
)
def test_a_penalty_that_is_there_and_cannot_be_read_is_not_dropped_in_silence(system, unread):
    assert read(source({"system": system}, "homebrew", mapping={"penalty": "system.hurt"})).unread == unread


def test_what_the_released_form_saved_wins_over_the_sheet_and_its_blanks_do_not():
    typed = {"move": 7.5, "fly": None, "dice_run": "5D+1", "trained_climb": True, "wild_die": False, "old": 1}
    found = sheet(space(), typed=typed)
    assert (found["move"], found["dice"]["run"], found["dice"]["swim"]) == (7.5, "5D+1", "3D")
    assert (found["trained"], found["wild_die"]) == (["climb"], False)


@pytest.mark.parametrize("junk", [None, "x", -1, 1e300, [1], {"value": {}}, {"a": None}, True])
@pytest.mark.parametrize("system", ["od6s", "starwarsd6", "homebrew"])
@pytest.mark.parametrize("type", ["npc", "vehicle"])
def test_junk_at_every_path_makes_no_error_and_no_dice(junk, system, type):
    asked = wanted().get(system, wanted()[""])
    item = {"name": "Running", "type": "skill", "data": dict.fromkeys(asked["item"], junk)}
    actor = {"type": type, "data": dict.fromkeys(asked["actor"], junk), "items": [item]}
    settings, mapping = dict.fromkeys(asked["settings"], junk), {"move": junk, "skill_run": junk}
    reading = read(Source(system=system, actor=actor, crew=actor, settings=settings, mapping=mapping))
    assert (reading.sheet.dice, (reading.purses.get("fate") and reading.purses["fate"].count) or 0) == ({}, 0)


def craft(type="vehicle", move=30, maneuverability=7, pilot=None, **named):
    system = {key: {"value": value} for key, value in named.items()}
    system |= {"maneuverability": {"score": maneuverability}, "embedded_pilot": {"value": bool(pilot)}}
    return space(type, move=move, skills={}, items=pilot or (), system=system, mec=6)


def mechanical(name, score, type="skill"):
    return {"name": name, "type": type, "system": {"attribute": "mec", "skill": "Piloting", **pips(score)}}


ACE = space(
    mec=10,
    wounds=2,
    items=[
        mechanical("Piloting", 6),
        mechanical("Vehicle Operation", 1),
        mechanical("Skiffs", 9, "specialization"),
    ],
)


def test_a_vehicle_and_a_starship_are_read_as_they_are():
    assert sheet(craft()) == {"kind": "vehicle", "move": 30, "maneuverability": "2D+1"}
    assert sheet(craft("starship", 6, -4)) == {"kind": "vehicle", "move": 6, "maneuverability": "-1D-1"}
    assert "move" not in sheet(craft(move=0))


@pytest.mark.parametrize(
    ("damage", "level"),
    [
        ("NONEX_IST_OD6S.NO_DAMAGE", None),
        ("NONEX_IST_OD6S.DAMAGE_VERY_LIGHT", "very_light"),
        ("OD6S.DAMAGE_HEAVY", "heavy"),
    ],
)
def test_a_vehicles_toughness_takes_in_its_armour_and_its_damage_is_read(damage, level):
    system = {"toughness": {"score": 14}, "armor": {"score": 2}, "damage": {"value": damage}}
    read = sheet(space("vehicle", system=system))
    assert (read["toughness"], read.get("vehicle_damage")) == ("5D+1", level)
    mapped = sheet({"system": {"hull": 4}}, "homebrew", mapping={"toughness": "system.hull"})
    assert mapped["toughness"] == "4D"


def test_a_vehicle_with_no_token_at_the_controls_has_its_embedded_pilot_or_its_first_crew_member():
    assert sheet(craft(skill="Piloting", pilot=[mechanical("Piloting", 4)]))["dice"] == {"drive": "3D+1"}
    crewed = sheet(craft(skill="Piloting"), crew=ACE)
    assert (crewed["dice"], crewed["penalty"]) == ({"drive": "5D+1"}, 1)


@pytest.mark.parametrize(
    ("vehicle", "dice"),
    [
        (craft(), "3D+2"),
        (craft("starship"), "5D+1"),
        (craft(skill="piloting"), "5D+1"),
        (craft(skill="Piloting", specialization="Skiffs"), "6D+1"),
        (craft(skill="Piloting", specialization="Barges"), "5D+1"),
        (craft(skill="Sailing"), "3D+1"),
        (craft(skill="Sailing", attribute="agi"), "3D"),
    ],
)
def test_a_pilot_rolls_the_specialisation_skill_or_attribute_that_the_vehicle_calls_for(vehicle, dice):
    calls = read(source(vehicle)).piloting
    assert read(source(ACE)).piloting.dice_on(calls) == dice
    assert read(source(ACE, typed={"dice_drive": "7D"})).piloting.dice_on(calls) == "7D"


def test_a_character_that_stands_for_a_vehicle_drives_with_the_dice_that_its_form_shows():
    typed = {"kind": "vehicle"}
    lines = {line["field"]["key"]: line for line in sheet_forms("d6", source(ACE, typed=typed))["lines"]}
    assert sheet(ACE, typed=typed)["dice"]["drive"] == lines["dice_drive"]["read"] == "3D+2"


def test_another_systems_vehicles_are_mapped_or_typed():
    actor = {"type": "Speeder", "system": {"speed": "90 m", "handling": -1, "driver": "4D"}}
    mapping = {"move": "system.speed", "maneuverability": "system.handling", "skill_drive": "system.driver"}
    mapped = sheet(actor, "homebrew", mapping=mapping | {"vehicles": "ship, speeder"})
    assert mapped == {"kind": "vehicle", "move": 90, "maneuverability": "-1D", "dice": {"drive": "4D"}}
    typed = {"kind": "vehicle", "move": "90", "maneuverability": "−1d", "dice_drive": "4d6"}
    assert sheet({}, "homebrew", typed=typed) == mapped
    lines = sheet_forms("d6", source({}, "homebrew", typed=typed | {"maneuverability": "good"}))["lines"]
    assert [line["field"]["key"] for line in lines if line["refused"]] == ["maneuverability"]
    assert not any(line["applies"] for line in lines if line["field"]["key"] == "dice_run")


def test_listed_actions_are_counted_so_that_declaring_them_costs_nothing_more():
    assert sheet(space(items=[{"name": "Shoot", "type": "action"}] * 3))["actions"] == 3


@pytest.mark.parametrize(
    ("ruleset", "typed", "fault"),
    [
        ("d6", {}, "missing"),
        ("d6", {"move": 0, "dice_run": "3D"}, "still"),
        ("d6", {"move": 10, "dice_swim": "3D"}, "no_dice"),
        ("d6", {"move": 10, "dice_run": "3D"}, None),
        ("d6", {"move": 10, "kind": "vehicle"}, None),
        ("rinkanou", {"souplesse": 0}, "still"),
        ("rinkanou", {"souplesse": 50}, None),
        ("rinkanou", {"souplesse": 50, "movement_score": 60}, None),
    ],
)
def test_the_self_test_is_told_what_keeps_a_token_from_playing(ruleset, typed, fault):
    assert sheet_forms(ruleset, source({}, "homebrew", typed=typed))["fault"] == fault


@pytest.mark.parametrize(
    ("ruleset", "system", "packages", "suits"),
    [
        ("d6", "starwarsd6", [], "swd6"),
        ("d6", "od6s", ["OpenD6 Space", "od6s-star-wars"], "swd6"),
        ("rinkanou", "other", ["STAR WARS, 2e"], "swd6"),
        ("d6", "od6s", ["OpenD6 Space", "Dice So Nice", "star", "wars"], None),
        ("swd6", "starwarsd6", [], None),
    ],
)
def test_a_world_that_looks_like_another_game_is_told_so(ruleset, system, packages, suits):
    assert sheet_forms(ruleset, Source(system=system, packages=packages))["suits"] == suits


def test_an_unreadable_maneuverability_is_named_to_the_gm_once():
    table, mapping = Table(), {"maneuverability": "system.handling", "vehicles": "car"}

    def notices(type, handling):
        actor = {"type": type, "system": {"handling": handling}}
        table.send("token", token="t", source=source(actor, "homebrew", mapping=mapping).model_dump())
        return [(each["id"], each["code"], each["data"]) for each in table.send("state")["notices"]]

    assert notices("npc", "good") == notices("car", "1D") == []
    told = notices("car", "good")
    assert [each[1:] for each in told] == [("unread", {"field": "maneuverability"})]
    assert notices("car", "poor") == told


def test_a_fate_point_that_is_in_effect_doubles_the_dice_of_a_roll():
    table = Table()
    actor = space(flags={"od6s": {"fatepointeffect": True}})
    table.send("token", token="t", source=source(actor).model_dump())
    table.send("round", clock="c", round=1, chase=False)
    prompt = table.send("move", token="t", clock="c", legs=[{"mode": "run", "metres": 20}])["prompt"]
    assert (prompt["dice"]["code"], "fate" in prompt["spends"]) == ("8D", False)


@pytest.mark.parametrize(("ruleset", "has_vehicles"), [("d6", True), ("swd6", True), ("rinkanou", False)])
def test_a_tokens_form_asks_its_kind_where_the_game_has_vehicles(ruleset, has_vehicles):
    lines = {line["field"]["key"]: line for line in sheet_forms(ruleset, source(ACE))["lines"]}
    assert ("kind" in lines) == has_vehicles
    assert lines.get("dice_drive", {}).get("read") == ("3D+2" if has_vehicles else None)
