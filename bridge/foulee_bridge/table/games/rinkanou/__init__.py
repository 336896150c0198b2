"""RinKaNou at the table."""

from foulee_bridge.table.games.game import Game, columns

from ._forms import FIELDS, PINS, WHAT_IF, imagine
from ._records import Pin, RinkanouSettings, RinkanouSheet
from ._referee import RinkanouReferee

GAME = Game(
    referees={"creature": RinkanouReferee},
    settings=RinkanouSettings,
    sheet=RinkanouSheet,
    fields=FIELDS,
    commands=(Pin,),
    columns=columns(gait="gait", stance="stance", covered="metres", segments="share"),
    pins=PINS,
    track={"field": "segments", "length": "round_segments"},
    what_if=WHAT_IF,
    imagine=imagine,
)
