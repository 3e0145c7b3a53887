"""Folds together the names that a reader could take for one another."""

import re
import unicodedata

from anyascii import anyascii

# Letters and marks that draw nothing. Format characters (category Cf) are dropped as well.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0\U000e0100-\U000e01ef]")
_ACCENTS = re.compile("[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe2f]")
_JOINERS = "\u200c\u200d"

# By shape, where transliteration would go by sound: Cyrillic Р looks like P, and sounds like R.
_SHAPES = {
    "a": "аαɑꭺꓮ4",
    "b": "вьβᏼꮟꓐ8",
    "c": "сᴄꮯꓚ",
    "d": "ԁꭰꮷꓓ",
    "e": "еεєꭼꓰ3",
    "f": "ϝꓝ",
    "g": "ԍɡցꮐꓖ9",
    "h": "нһηհꮋꮒꓧ",
    "j": "јϳꭻꓙ",
    "k": "кκꮶꓗ",
    "l": "іӏιɩǀꭵꮮꓲꓡi1",
    "m": "мμꮇꓟ",
    "n": "νոꓠ",
    "o": "оοσօꓳ〇০੦૦୦௦౦೦൦๐໐၀०ഠဝ0",
    "p": "рρꮲꓑ",
    "q": "ԛզ",
    "r": "гꭱꮢꓣ",
    "s": "ѕտꮪꮥꓢ5",
    "t": "тτꭲꓔ7",
    "u": "սꓴ",
    "v": "ѵꮩꓦ",
    "w": "ԝѡꮃꮤꓪ",
    "x": "хχ×ꓫ",
    "y": "уүυꭹꓬ",
    "z": "ζꮓꓜ2",
}
_BY_SHAPE = {twin.casefold(): letter for letter, twins in _SHAPES.items() for twin in twins}
_SIGNS_AS_LETTERS = str.maketrans("@$!|€£¢+(", "asllelctc")
# These scripts are written beside Latin letters as a matter of course, and don't resemble them.
_AT_HOME_WITH_LATIN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "MODIFIER")


def visible(text: str) -> str:
    """The text in its plain form, with single spaces and nothing that can't be seen."""
    text = _BLANKS.sub("", unicodedata.normalize("NFKC", text))
    kept = "".join(
        char
        for before, char in zip(f" {text}", text, strict=False)
        # Persian, Indic scripts and emoji need their joiners.
        if unicodedata.category(char) != "Cf" or (char in _JOINERS and not before.isascii())
    )
    return " ".join(kept.split())


def skeleton(name: str) -> str:
    """What is left of a name without case, spacing, punctuation, accents and look-alikes."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", visible(name)).casefold())
    # Only inside a word, so that "Ana 6" and "Ana 9" stay two names.
    text = re.sub(r"6(?=[^\W\d])", "g", text)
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


def _fold(char: str) -> str:
    if char in _BY_SHAPE:
        return _BY_SHAPE[char]
    if "LATIN" in unicodedata.name(char, "") or _script(char) == "REGIONAL":
        return "".join(_BY_SHAPE.get(plain, plain) for plain in anyascii(char).lower() if plain.isalnum())
    # Other scripts stay as they are: transliterated, 李明 and 黎明 would be one name.
    return char if unicodedata.category(char)[0] in "LMN" and _script(char) != "MODIFIER" else ""
