import pytest
from django.core.exceptions import ValidationError

from accounts import nicknames, players
from accounts.lookalikes import skeleton
from accounts.models import Player
from accounts.names import BOT_NAMES, clean_name
from accounts.players import bot_player, new_guest, rename

pytestmark = pytest.mark.django_db


def refusal(name):
    with pytest.raises(ValidationError) as raised:
        new_guest(name)
    return raised.value


@pytest.mark.parametrize(
    "name",
    [
        *BOT_NAMES,
        *("sage", "S4ge", "Sa6e", "S@ge", "$age", "$age!", "Sage!", "S a g e", "S.a.g.e", "Sagé", "Ｓａｇｅ"),
        *("𝐒𝐚𝐠𝐞", "Ⓢⓐⓖⓔ", "🅂🄰🄶🄴", "🅢🅐🅖🅔", "ꜱᴀɢᴇ", "Sa\u200bge", "Sage\u3164", "\u202eSage", "ᏚᎪᏀᎬ", "ꓢꓮꓖꓰ"),
        *(
            "ТАКЕГ",
            "ΝΟ\u0474Ι\u0421Ε",
            "Sharp 2",
            "Sharp22",
            "Sharp #3",
            "Sag3 12",
            "N0v1ce",
            "Novlce",
            "Randorn",
        ),
        *(
            "The House",
            "house",
            "Sage (bot)",
            "Sagebot",
            "Ana bot",
            "Ana [agent]",
            "Former player 7",
            "Sage 🙂",
        ),
        *(
            "admin",
            "Adm1n",
            "Adm!n Ana",
            "AdminAna",
            "ana_admin2",
            "Ana (staff)",
            "Burn Card team",
            "a d m i n",
        ),
    ],
)
def test_no_one_passes_for_a_bot_or_staff(name):
    assert refusal(name).code == "name_reserved"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ana Lee", "ana_lee"),
        ("Ana Lee", "4NA 1EE"),
        ("Ana Lee", "Aña Lée."),
        ("Ana 2", "Ana2"),
        ("Bill", "BiII"),
        ("Marco", "МАГСО"),
        ("Pace", "Расе"),
        ("Kate", "ΚΑΤΕ"),
        ("Tom", "Torn"),
        ("Kesha", "Ke$ha"),
        ("Дима", "ДИМА"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("李明", "李 明\u2060"),
    ],
)
def test_no_one_passes_for_another_player(first, second):
    new_guest(first)
    assert refusal(second).code == "name_taken"


def test_ordinary_names_can_all_be_had_together():
    names = [
        *("Abbot", "Badminton", "Stafford", "Sage Okoye", "Sharpe", "Housely", "Botond", "Magenta", "Modi"),
        *(
            "O'Neil",
            "Zoë",
            "Nguyễn",
            "Işıl",
            "Łukasz",
            "Дмитрий",
            "Ελένη",
            "李明",
            "黎明",
            "Li Ming",
            "さくら",
        ),
        *(
            "민준",
            "محمد",
            "علی\u200cرضا",
            "שרה",
            "प्रिया",
            "प्रिय",
            "สมชาย",
            "Ana Иванова",
            "Ken太",
            "Jo 🎲",
            "Hawaiʻi",
        ),
        "Ana",
        *(f"Ana {number}" for number in range(1, 120)),
    ]
    assert [new_guest(name).name for name in names] == names


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("", "name_empty"),
        (" \u200b\u3164", "name_empty"),
        ("!!!", "name_empty"),
        ("x" * 25, "name_too_long"),
        ("x" * 10**6, "name_too_long"),
        ("An\x00a", "name_unprintable"),
        ("An\ud800a", "name_unprintable"),
        ("Z" + "\u0363" * 9, "name_unprintable"),
        ("S\u0430ge", "name_mixed"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_malformed_name_is_refused_with_its_cause(name, code):
    assert refusal(name).code == code


def test_stray_spaces_and_invisible_characters_are_dropped():
    assert new_guest("  Ana\u00a0\t Le\u200be\n").name == "Ana Lee"


def test_a_taken_name_suggests_a_free_one():
    new_guest("Ana"), new_guest("Ana 2")
    assert refusal("ana").messages == ["“ana” is taken. Try “ana 3”."]


def test_renaming_frees_the_old_name_and_may_just_respell_it():
    ana = new_guest("ana")
    rename(ana, "Ana")
    rename(ana, "Bea")
    assert [new_guest("Ana").name, Player.objects.get(pk=ana.pk).name] == ["Ana", "Bea"]


def test_losing_a_race_for_a_name_changes_nothing(monkeypatch):
    _, bea = new_guest("Ana"), new_guest("Bea")
    monkeypatch.setattr(players, "clean_name", lambda name, player, scope: name)
    with pytest.raises(ValidationError, match="is taken"):
        rename(bea, "Ana")
    assert bea.name == Player.objects.get(pk=bea.pk).name == "Bea"


def test_every_word_of_a_nickname_is_allowed_and_leaves_room_for_a_number():
    for adjective, animal in zip(nicknames.ADJECTIVES, nicknames.ANIMALS, strict=True):
        assert clean_name(f"{adjective} {animal} 123456")
    pairs = [f"{adjective} {animal}" for adjective in nicknames.ADJECTIVES for animal in nicknames.ANIMALS]
    assert len(set(map(skeleton, pairs))) == len(pairs)


def test_nicknames_gain_a_number_when_they_run_out(monkeypatch):
    monkeypatch.setattr(nicknames, "ADJECTIVES", ["Calm"])
    monkeypatch.setattr(nicknames, "ANIMALS", ["Owl"])
    first, *rest = (new_guest().name for _ in range(15))
    assert first == "Calm Owl"
    assert len({int(name.removeprefix("Calm Owl ")) for name in rest}) == 14


def test_a_bot_is_made_once_and_keeps_its_name():
    bot = bot_player("Sharp 2")
    assert (bot, bot.kind) == (bot_player("Sharp 2"), "bot")
    with pytest.raises(ValidationError):
        rename(bot, "Ana")
