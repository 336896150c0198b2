"""The game systems whose sheets are read with no mapping."""

from foulee_bridge.table.sheets.presets import opend6_space, star_wars

PRESETS = {system: each for each in (opend6_space.PRESET, star_wars.PRESET) for system in each.systems}
