"""Folds together the names that a reader could take for one another."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii
from confusable_homoglyphs.confusables import is_confusable

from games.files.text import JOINERS

# Letters and marks that draw nothing. Format characters (category Cf) are dropped as well.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0\U000e0100-\U000e01ef]")
_ACCENTS = re.compile("[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe2f]")

# What Unicode's table lacks: digits typed for letters, i (whose capital looks like l), and a few more.
_TYPED_FOR = dict(zip("012345789iǀє×", "olzeastbgllex", strict=True))
_SIGNS_AS_LETTERS = str.maketrans("@$!|€£¢+(", "asllelctc")
# These scripts are written beside Latin letters as a matter of course, and don't resemble them.
_AT_HOME_WITH_LATIN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "MODIFIER")
# Any word may be a top-level domain, so only "J.Smith" and "Dr.Who" are taken for names.
_TITLE = re.compile(r"(?<![\w.])([A-Z]|Mrs?|Ms|Dr|St)(\.[A-Z])*\.(?=[A-Z][a-z]+(?![\w/]))")
_ADDRESS = re.compile(
    r"(?i)://|\bwww\b|\d(\.\d+){3}|\w[\[(]?[.。][\])]?[^\W\d_]{2}|\w(\W+dot\W+| \. ?)(com|net|org|io|gg)\b"
)


def is_web_address(name: str) -> bool:
    return bool(_ADDRESS.search(_TITLE.sub("", visible(name))))


def visible(text: str) -> str:
    """The text in its plain form, with single spaces and nothing that can't be seen."""
    text = _BLANKS.sub("", unicodedata.normalize("NFKC", text))
    kept = "".join(
        char
        for before, char in zip(f" {text}", text, strict=False)
        # Persian, Indic scripts and emoji need their joiners.
        if unicodedata.category(char) != "Cf" or (char in JOINERS and not before.isascii())
    )
    return " ".join(kept.split())


def skeleton(name: str) -> str:
    """What is left of a name without case, spacing, punctuation, accents and look-alikes."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", visible(name)).casefold())
    # Only inside a word, so that "Ana 6" and "Ana 9" stay two names.
    return fold_letters(re.sub(r"6(?=[^\W\d])", "g", text))


def fold_letters(text: str) -> str:
    """Skeletons are stored. If this comes to fold more letters, migrate them as `refold_names` does."""
    folded = "".join(_fold(char) for char in text)
    return unicodedata.normalize("NFC", folded.replace("rn", "m").replace("vv", "w"))


def readings(name: str) -> set[str]:
    """A sign may be decoration ("Sage!") or stand for a letter ("S@ge"), so a name has several skeletons."""
    inner = re.sub(r"\W(?=\w)", lambda sign: sign[0].translate(_SIGNS_AS_LETTERS), name)
    return {skeleton(name), skeleton(inner), skeleton(name.translate(_SIGNS_AS_LETTERS))}


def mixes_alphabets(name: str) -> bool:
    """Whether one word has both Latin letters and another alphabet's, as only a disguise does."""
    for word in re.findall(r"[^\W\d_]+", name):
        scripts = {_script(char) for char in word}
        if "LATIN" in scripts and any(not s.startswith(("LATIN", *_AT_HOME_WITH_LATIN)) for s in scripts):
            return True
    return False


def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


@lru_cache(maxsize=4096)
def _fold(char: str) -> str:
    if char in _TYPED_FOR:
        return _TYPED_FOR[char]
    if "LATIN" in unicodedata.name(char, "") or _script(char) == "REGIONAL":
        plain = "".join(filter(str.isalnum, anyascii(char).lower()))
    elif unicodedata.category(char)[0] in "LMN" and _script(char) != "MODIFIER":
        # Other letters stay as they are: transliterated, 李明 and 黎明 would be one name.
        plain = _latin_twin(char) or char
    else:
        plain = ""
    return "".join(_TYPED_FOR.get(letter, letter) for letter in plain)


def _latin_twin(char: str) -> str:
    """By shape, in either case, where transliteration would go by sound: Cyrillic Р looks like P."""
    for form in (char.upper(), char.lower()):
        for found in (len(form) == 1 and char.isalnum() and is_confusable(form, greedy=True)) or ():
            for twin in found["homoglyphs"]:
                if re.fullmatch("[A-Za-z]", twin["c"]):
                    return str(twin["c"]).lower()
    return ""
