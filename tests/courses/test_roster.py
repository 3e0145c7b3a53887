"""Getting onto a roster, coming back as the same person, and mending it."""

from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.enrolment import CLAIM_FIELD
from accounts.models import Player
from accounts.removal import anonymise
from accounts.visitors import GUEST_KEY
from config.logs import redact
from games.archive.models import FinishedGame
from games.courses.models import Student
from games.courses.views import entering
from games.groups import membership, plans
from tests.courses.classroom import PASSWORD, Classroom, log_in, logged_in, play_lots, said
from tests.support.follow_ups import drain
from tests.support.play import member

pytestmark = pytest.mark.django_db


def join_by_link(classroom, name, school_id="", phone=None):
    phone = phone or Client()
    response = phone.post(
        f"/courses/join/{classroom.course.join_code}/", {"name": name, "school_id": school_id}
    )
    return phone, response


def test_a_newer_list_updates_students_and_keeps_their_codes(classroom):
    ada, blaise, _ = classroom.students
    text = (
        'Name,Student ID,Email\n"King, Ada",s1000,ada@example.edu\npascal blaise,,b@example.edu\nNew One,S9,'
    )
    classroom.add_list(file=SimpleUploadedFile("list.csv", text.encode("utf-8-sig")))
    rows = {code: rest for code, *rest in classroom.course.students.values_list("code", "name", "email")}
    assert len(rows) == 4
    assert rows[ada.code] == ["King, Ada", "ada@example.edu"]
    assert rows[blaise.code] == ["pascal blaise", "b@example.edu"]


def test_a_bad_list_stores_nothing_and_keeps_what_was_typed(classroom):
    page = classroom.post("roster/add/", text="Name,ID\nGood One,1\n,2").text
    assert "Row 3: it has no name" in page
    assert "Good One,1" in page
    assert "Student" in classroom.post("roster/add/", checked="forged").text
    assert classroom.course.students.count() == 3


def test_a_course_stops_at_500_by_list_and_by_link(classroom):
    classroom.add_list(text="\n".join(f"Person Number {number},{number}" for number in range(497)))
    assert "501 students" in classroom.post("roster/add/", text="One More").text
    assert "This course is full" in join_by_link(classroom, "One More")[1].text
    assert classroom.course.students.count() == 500


def test_a_code_typed_any_way_brings_back_the_same_player(classroom):
    ada = classroom.students[0]
    assert Client().get(ada.personal_path).status_code == 200
    assert not Student.objects.exclude(player=None).exists()
    classroom.phone_of(ada, "Countess")
    for typed in f" {ada.spaced_code.lower()} ", f"https://example.test{ada.personal_path}":
        laptop = Client()
        laptop.post(laptop.post("/courses/enter/", {"code": typed}).url)
        assert laptop.session[GUEST_KEY] == ada.player_id
        assert "Countess" in laptop.get(classroom.url).text
    assert ada.code not in redact(f"GET {ada.personal_path}")


def test_guessing_codes_is_limited(classroom, monkeypatch):
    monkeypatch.setattr(entering.wrong_codes, "most", 2)
    paths = ["/courses/enter/WRONG/", "/courses/join/wrong/", classroom.students[0].personal_path]
    assert [Client().get(path).status_code for path in paths] == [404, 404, 429]


def test_a_taken_nickname_stores_nothing_and_keeps_the_form(classroom):
    link = f"/courses/join/{classroom.course.join_code}/"
    page = Client().post(link, {"name": "Emmy Noether", "nickname": "Sharp"}).text
    assert "Emmy Noether" in page
    assert "errorlist" in page
    assert classroom.course.students.count() == 3


def test_each_course_can_have_its_own_anna_but_only_one(classroom):
    (ada, blaise, carl), other = classroom.students, Classroom(["Emmy Noether"])
    logged_in(member("Gauss")).post(carl.personal_path)
    classroom.phone_of(ada, "Anna")
    other.phone_of(other.students[0], "Anna")
    assert ada.player.name == other.students[0].player.name == "Anna"
    for taken in "anna", "Gauss":
        assert Client().post(blaise.personal_path, {"nickname": taken}).context["form"].errors["nickname"]


def test_the_link_never_gives_a_listed_entry_to_someone_who_knows_its_name_and_id(classroom):
    ada = classroom.students[0]
    phone, response = join_by_link(classroom, "Ada Lovelace", "S1000")
    join_by_link(classroom, "ada", "s1000", phone)
    newcomer = classroom.course.students.get(is_listed=False)
    assert newcomer.player_id == phone.session[GUEST_KEY]
    assert newcomer.spaced_code in said(response)
    assert Student.objects.get(pk=ada.pk).player is None
    assert classroom.get("roster/").context["twins"] == [(ada, newcomer)]


def test_two_tabs_that_send_the_join_form_make_one_entry_and_the_next_person_another(classroom):
    one, other = Client(), Client()
    one.get(f"/courses/join/{classroom.course.join_code}/")
    other.cookies = deepcopy(one.cookies)
    for tab in one, other:
        join_by_link(classroom, "Emmy Noether", phone=tab)
    emmy = classroom.course.students.get(is_listed=False)
    assert one.session[GUEST_KEY] == other.session[GUEST_KEY] == emmy.player_id
    one.post("/courses/sign-out/")
    join_by_link(classroom, "Sophie Germain", phone=one)
    assert one.session[GUEST_KEY] != emmy.player_id


def test_a_link_that_was_turned_off_stays_dead(classroom):
    classroom.post("roster/joining/", open="no")
    assert "takes no new students" in join_by_link(classroom, "Emmy Noether")[1].text
    classroom.post("roster/joining/", open="yes")
    assert join_by_link(classroom, "Emmy Noether")[1].status_code == 404


def test_two_students_on_one_computer_stay_two_people(classroom):
    ada, blaise, _ = classroom.students
    computer = classroom.phone_of(ada)
    computer.post(blaise.personal_path)
    blaise.refresh_from_db()
    assert blaise.player not in (None, ada.player)
    assert computer.get(classroom.url).context["student"] == blaise
    computer.post("/courses/sign-out/")
    assert computer.get(classroom.url).status_code == 404


def test_one_phone_holds_two_courses_but_a_code_opens_only_its_own(classroom):
    other = Classroom(["Ada Lovelace"])
    phone = classroom.phone_of(classroom.students[0])
    phone.post(other.students[0].personal_path)
    assert [phone.get(each.url).status_code for each in (classroom, other, classroom)] == [200] * 3
    assert other.phone_of(other.students[0]).get(classroom.url).status_code == 404


def test_a_new_code_shuts_out_old_devices_and_keeps_the_nickname_and_the_deal(classroom):
    ada, assignment = classroom.students[0], classroom.set_homework()
    stolen, old_link = classroom.phone_of(ada, "Countess"), ada.personal_path
    room = play_lots(classroom.start(stolen, assignment), ada.player, 1)
    classroom.post(f"students/{ada.pk}/reissue/")
    assert [stolen.get(path).status_code for path in (classroom.url, old_link, room.get_absolute_url())] == [
        404
    ] * 3
    phone = classroom.phone_of(ada)
    assert ada.player.name == "Countess"
    assert classroom.start(phone, assignment) == room
    play_lots(room, ada.player, 1)
    assert classroom.marks(ada)["Week 1: completion"] == "100.0"


def test_a_code_never_opens_an_account_but_a_new_one_gets_its_student_back(classroom):
    ada, assignment, account = classroom.students[0], classroom.set_homework(), member()
    room = classroom.start(classroom.phone_of(ada), assignment)
    play_lots(room, ada.player, 2)
    logged_in(account).post(ada.personal_path)
    ada.refresh_from_db()
    assert ada.player == account
    stranger = Client()
    assert "Log in" in stranger.post(ada.personal_path).text
    assert stranger.get(classroom.url).status_code == 404

    classroom.post(f"students/{ada.pk}/reissue/")
    assert logged_in(account).get(classroom.url).status_code == 404
    phone = classroom.phone_of(ada)
    drain("marks")
    assert phone.get(classroom.url).context["line"].completion == 100
    assert phone.get(FinishedGame.objects.first().get_absolute_url()).status_code == 200


def sign_up(device, **answer):
    form = {"name": "Newcomer", "email": "new@example.edu", "password1": PASSWORD, **answer}
    assert device.post("/accounts/signup/", form).url


@pytest.mark.parametrize("page", ["login", "signup"])
@pytest.mark.parametrize("says_yes", [False, True])
def test_an_account_takes_the_place_of_a_devices_student_only_on_a_yes(classroom, page, says_yes):
    ada = classroom.students[0]
    computer = classroom.phone_of(ada, "Countess")
    room = classroom.start(computer, classroom.set_homework())
    asked = computer.get(f"/accounts/{page}/")
    assert "signed in to Game Theory as Countess" in asked.text
    no, yes = asked.context["form"][CLAIM_FIELD]
    assert no.data["selected"]
    answer = {CLAIM_FIELD: (yes if says_yes else no).data["value"]}
    if page == "login":
        log_in(computer, member("Newcomer"), **answer)
    else:
        sign_up(computer, **answer)
    ada.refresh_from_db()
    assert (
        ada.player.name == room.seats.get(strategy="").player.name == ("Newcomer" if says_yes else "Countess")
    )
    assert computer.get(classroom.url).status_code == (200 if says_yes else 404)


def test_a_login_that_asks_nothing_takes_no_entry_and_nor_does_a_teachers(classroom):
    ada, blaise, _ = classroom.students
    classroom.phone_of(ada).force_login(member().user)
    log_in(classroom.phone_of(blaise), classroom.teacher, **{CLAIM_FIELD: blaise.player_id})
    assert [Student.objects.get(pk=each.pk).player for each in (ada, blaise)] == [ada.player, blaise.player]


def test_a_courses_nickname_stays_in_an_unrelated_group(classroom):
    ada, blaise, _ = classroom.students
    phone, _ = classroom.phone_of(ada, "Countess"), classroom.phone_of(blaise, "Wager")
    group = membership.create_group(member(), False, **plans.setup_for(""))
    stranger, url = Client(), group.get_absolute_url()
    stranger.post(f"{url}join/", {"name": "Countess"})
    assert "your nickname in your course" in phone.get(url).text
    phone.post(f"{url}join/", {"name": "Wager"})
    assert [player.name for player in group.players()] == ["Countess 2", "Countess"]
    assert "is taken" in phone.post("/name/", {"name": "Wager"}).text
    phone.post("/name/", {"name": "Enchantress"})
    assert Student.objects.get(pk=ada.pk).player.name == "Enchantress"


def test_after_merges_every_code_and_device_leads_to_the_entry_until_a_new_code_is_issued(classroom):
    ada, blaise, carl = classroom.students
    phones = [classroom.phone_of(each) for each in classroom.students]
    classroom.post("roster/merge/", keep=blaise.pk, other=carl.pk)
    classroom.post("roster/merge/", keep=ada.pk, other=blaise.pk)
    for each in classroom.students:
        phones.append(Client())
        phones[-1].post(phones[-1].post("/courses/enter/", {"code": each.spaced_code}).url)
    assert [phone.get(classroom.url).context["student"] for phone in phones] == [ada] * 6
    assert len({phone.session[GUEST_KEY] for phone in phones}) == 1
    classroom.post(f"students/{ada.pk}/reissue/")
    assert {phone.get(classroom.url).status_code for phone in phones} == {404}
    assert {Client().get(each.personal_path).status_code for each in classroom.students} == {404}


@pytest.mark.parametrize("keeps_account", [False, True])
def test_in_a_merge_an_account_never_loses_to_a_guest(classroom, keeps_account):
    ada, twin, _ = classroom.students
    laptop = logged_in(member("Ada"))
    laptop.post(ada.personal_path)
    classroom.phone_of(twin)
    kept, other = (ada, twin) if keeps_account else (twin, ada)
    classroom.post("roster/merge/", keep=kept.pk, other=other.pk)
    assert laptop.get(classroom.url).context["student"] == kept
    assert all("who has an account" in Client().get(each.personal_path).text for each in (ada, twin))


def test_merging_counts_the_first_games_and_keeps_the_newer_phone_signed_in(classroom):
    ada, assignment = classroom.students[0], classroom.set_homework()
    play_lots(classroom.start(classroom.phone_of(ada), assignment), ada.player, 1)
    new_phone, _ = join_by_link(classroom, "Ada L")
    twin = classroom.course.students.get(name="Ada L")
    play_lots(classroom.start(new_phone, assignment), twin.player, 2)
    classroom.post("roster/merge/", keep=ada.pk, other=twin.pk)

    assert new_phone.get(classroom.url).context["student"] == ada
    first_two = FinishedGame.objects.order_by("ended_at")[:2]
    expected = sum(game.reviews.get().accuracy for game in first_two) / 2
    assert float(classroom.marks(ada)["Week 1: mark"]) == round(expected, 1)
    assert len(classroom.get(f"students/{ada.pk}/").context["games"]) == 3
    assert classroom.course.students.count() == 3


def test_removing_a_student_takes_their_nickname_too(classroom):
    ada = classroom.students[0]
    phone = classroom.phone_of(ada, "Ada Lovelace")
    classroom.start(phone, classroom.set_homework())
    classroom.post(f"students/{ada.pk}/remove/")
    assert phone.get(classroom.url).status_code == 404
    assert not Player.objects.filter(name="Ada Lovelace").exists()


def test_a_deleted_account_leaves_only_what_the_teacher_listed(classroom):
    ada, listed, unlisted = classroom.students[0], member(), member()
    logged_in(listed).post(ada.personal_path)
    join_by_link(classroom, "Emmy Noether", phone=logged_in(unlisted))
    listed.user.delete()
    unlisted.user.delete()
    assert list(classroom.course.students.values_list("player", flat=True)) == [None] * 3
    assert Client().get(ada.personal_path).status_code == 404


def test_a_guest_whose_cookie_ran_out_comes_back_to_their_marks(classroom):
    ada = classroom.students[0]
    play_lots(classroom.start(classroom.phone_of(ada), classroom.set_homework()), ada.player, 2)
    code = ada.code
    anonymise(ada.player)
    drain("marks")
    assert classroom.phone_of(ada).get(classroom.url).context["line"].completion == 100
    assert ada.code == code
