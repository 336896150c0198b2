"""Star Wars D6 works out each skill's whole pool, and its wound penalties, by itself."""

from foulee_bridge.table.sheets.layer import Layer
from foulee_bridge.table.sheets.presets.preset import Preset
from foulee_bridge.table.sheets.skills import skill_for
from foulee_bridge.table.sheets.source import Actor, Document, Source
from foulee_bridge.table.sheets.values import Dice, whole_from

# What each mode falls back on without its skill. The game has no attribute for flying.
_ATTRIBUTES = {"run": "DEX", "swim": "STR", "climb": "STR", "jump": "STR", "fly": None}
_ON_ACTOR = ("move", "DEX", "STR", "MEC", "penaltyDice", "keepUpPenalty", "penaltyPips")


def _count(document: Document, *keys: str) -> int:
    return sum(whole_from(document.at(f"system.{key}")) or 0 for key in keys)


def _pool(skill: Document) -> str:
    return str(Dice(_count(skill, "dicePool"), _count(skill, "pips")))


def _read(source: Source, actor: Actor) -> Layer:
    layer = Layer(
        {
            "move": actor.at("system.move"),
            "penalty": _count(actor, "penaltyDice", "keepUpPenalty"),
            "penalty_pips": _count(actor, "penaltyPips"),
        }
    )
    skills = actor.items_of("skill")
    for mode, usual in _ATTRIBUTES.items():
        if skill := skill_for(source, skills, mode):
            layer.entries[f"dice_{mode}"] = _pool(skill)
        elif usual:
            layer.entries[f"dice_{mode}"] = actor.at(f"system.{usual}")
            layer.notes[f"dice_{mode}"] = "no_skill"
        layer.entries[f"trained_{mode}"] = skill is not None and _count(skill, "rank", "rankPips") > 0
    driving = skill_for(source, skills, "drive")
    layer.skills = {"": _pool(driving) if driving else actor.at("system.MEC")}
    return layer


PRESET = Preset(
    title="Star Wars D6",
    systems=("starwarsd6",),
    wanted={
        "actor": [f"system.{key}" for key in _ON_ACTOR],
        "item_types": ["skill"],
        "item": [f"system.{key}" for key in ("dicePool", "pips", "rank", "rankPips")],
        "settings": [],
    },
    read=_read,
    points={"character": "system.characterPoints", "fate": "system.forcePoints"},
)
