"""OpenD6 at the table."""

from foulee_bridge.table.games.game import Game, columns
from foulee_rules.d6 import TERRAINS

from ._forms import FIELDS, WHAT_IF, imagine
from ._records import D6Settings, D6Sheet, SetCondition, SetPace, SetRate, StartBreath
from ._referee import D6Referee

GAME = Game(
    referees={"creature": D6Referee},
    settings=D6Settings,
    sheet=D6Sheet,
    fields=FIELDS,
    overrides=(SetPace, SetRate, StartBreath, SetCondition),
    columns=columns(mode="mode", pace="metres", covered="metres", window="range"),
    tones={"held": "warn", "slowed": "warn"},
    paced=True,
    terrains=tuple(TERRAINS.values()),
    what_if=WHAT_IF,
    imagine=imagine,
)
