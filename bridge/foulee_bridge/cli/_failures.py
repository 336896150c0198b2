"""Why a command stops, as one sentence in the user's language."""

import errno
import re

import typer

from foulee_bridge._problem import Problem
from foulee_bridge.cli._terminal import worded

# Typer words its errors in English alone.
_USAGE = {
    r"No such command (.+)\. Did you mean (.+)\?": r"La commande \1 n'existe pas ; vouliez-vous dire \2 ?",
    r"No such command (.+)\.": r"La commande \1 n'existe pas ; --help en donne la liste.",
    r"No such option: (.+) \(Possible options: (.+)\)": r"L'option \1 n'existe pas ; vouliez-vous dire \2 ?",
    r"No such option: (.+)": r"L'option \1 n'existe pas ; --help en donne la liste.",
    r"Option (.+) requires an argument\.": r"L'option \1 attend une valeur.",
    r"Option (.+) does not take a value\.": r"L'option \1 ne prend pas de valeur.",
    r"Missing argument .+": "Indiquez le fichier à lire.",
    r"Got unexpected extra argument\(s\) \((.+)\)": r"Mots en trop : \1. Mettez entre guillemets un chemin "
    "qui contient des espaces.",
    r"Invalid value for ('--port'): .+": r"L'option \1 attend un nombre entier.",
    r"Invalid value for ('.+?'): .+ is not readable\.": r"Accès refusé à ce que désigne \1.",
}
_CAUSES = {
    errno.ENOENT: "fichier ou dossier introuvable",
    errno.EACCES: "accès refusé",
    errno.EPERM: "accès refusé",
    errno.EISDIR: "c'est un dossier",
    errno.ENOTDIR: "un fichier tient la place d'un dossier",
    errno.ENOSPC: "le disque est plein",
    errno.EROFS: "le disque est en lecture seule",
}


def cause_of(error: OSError) -> str:
    english = error.strerror or str(error)
    return worded(english, _CAUSES.get(error.errno or 0, english))


def sentence_for(error: Problem | OSError | typer.TyperException) -> str:
    if isinstance(error, Problem):
        return worded(str(error), error.french)
    if isinstance(error, OSError):
        name, cause = error.filename, cause_of(error)
        if not name:
            return worded(f"That failed: {cause}.", f"Échec : {cause}.")
        return worded(f"{name} cannot be used: {cause}.", f"Impossible d'utiliser {name} : {cause}.")
    english = error.format_message()
    found = (
        known.expand(french) for usage, french in _USAGE.items() if (known := re.fullmatch(usage, english))
    )
    return worded(english, next(found, english))
