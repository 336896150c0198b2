"""What OpenD6's choices are called in each language. Either name can be typed."""

from foulee_rules.d6 import Acceleration, Mode, WildOne

from .._language import Phrase

MODES: dict[Mode, Phrase] = {
    "run": Phrase("running", "course"),
    "swim": Phrase("swimming", "natation"),
    "climb": Phrase("climbing", "escalade"),
    "jump": Phrase("jumping", "saut"),
    "fly": Phrase("flying", "vol"),
}
ACCELERATIONS: dict[Acceleration, Phrase] = {
    "fixed": Phrase("fixed", "fixe"),
    "doubling": Phrase("doubling", "doublement"),
    "off": Phrase("none", "aucune"),
}
WILD_ONES: dict[WildOne, Phrase] = {
    "complication": Phrase("complication", "complication"),
    "cancel": Phrase("cancel", "annulation"),
}
TERRAINS = {
    "easy": Phrase("easy", "facile"),
    "moderate": Phrase("moderate", "modéré"),
    "rough": Phrase("rough", "accidenté"),
    "very_rough": Phrase("very rough", "très accidenté"),
    "hazardous": Phrase("hazardous", "dangereux"),
    "very_hazardous": Phrase("very hazardous", "très dangereux"),
}

#: The values that an error can name, by the library's word for them.
FRENCH_NAMES = {
    "Move": "le Déplacement",
    "rate": "le Déplacement",
    "distance": "la distance",
    "pace": "la cadence",
    "flying rate": "la cadence de vol",
    "number of Moves": "le nombre de Déplacements",
    "terrain": "le terrain",
    "run-up": "l'élan",
    "number of failed rounds": "le nombre de rounds ratés",
    "number of dice": "le nombre de dés",
    "number of pips": "le bonus aux dés",
    "total": "le total",
}
