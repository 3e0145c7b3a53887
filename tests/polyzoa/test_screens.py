import pytest
from django.test import Client

from games.polyzoa.screens.ladder import draw
from games.rooms import lifecycle
from games.rooms.models import Room
from games.rooms.web.screens import live_html
from games.rules.books.clearing import clear
from games.rules.books.orders import Order
from games.rules.polyzoa.deck import label
from tests.polyzoa.tables import buy, order, peek_and_order, play_out, table_of
from tests.support.play import fresh, member, private_room, public_room, run_out, seen_by

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]
both_games = pytest.mark.parametrize("game", ["books", "tickets"])


def client_of(player):
    client = Client()
    client.force_login(player.user)
    return client


def screen(room, player=None):
    return live_html(seen_by(room, player))


def ask_for_rematch(room, player):
    return client_of(player).post(f"/rooms/{room.code}/rematch/").url


@both_games
def test_every_phase_draws_for_a_player_and_a_watcher_with_names_as_text(game):
    player = member()
    room = private_room(player, member("Tom & Jerry"), game=game, start=False)
    assert table_of(room).commitment in screen(room)
    lifecycle.start(room.code, player)
    while fresh(room).stage != "ended":
        assert "Tom &amp; Jerry" in screen(room, player)
        assert 'id="dock"' in screen(room, player)
        assert "Watching" in screen(room)
        assert "data-command" not in screen(room)
        run_out(room)
    assert f'href="/games/{table_of(room).pk}/"' in screen(room, player)
    assert "/games/" not in screen(room)
    assert table_of(room).secret in screen(room)


def test_a_lone_host_is_offered_a_warm_up_and_a_host_with_company_a_start():
    host = member()
    alone = screen(private_room(host, game="books", start=False), host)
    assert "Warm up alone" in alone and "Start the game" not in alone
    together = screen(private_room(host, member(), game="books", start=False), host)
    assert "Start the game" in together and "Warm up alone" not in together


def test_a_breaker_is_warned_of_and_a_void_table_places_nobody():
    cheat, other = member(), member()
    room = private_room(cheat, other, game="books")
    peek_and_order(room, cheat, 1)
    assert "could void the table" not in screen(room, cheat)
    while fresh(room).stage != "ended":
        if fresh(room).stage == "open":
            peek_and_order(room, cheat, 20)
            warned = ["could void the table" in screen(room, player) for player in (cheat, other)]
        run_out(room)
    assert warned == [True, False]
    end = screen(room, other)
    cards = seen_by(room).table.cards
    assert f"Card {len(cards)}, {label(cards[-1])}, tripped the breaker" in end
    assert f'class="card large" data-card="{cards[-1]}"' in end
    assert "This table is void" in end and "Unofficial stacks" in end and 'class="place ' not in end


@both_games
def test_a_table_closed_before_or_after_its_start_says_so(game):
    host = member()
    for start, words in ((False, "closed before it started"), (True, "Unofficial stacks")):
        room = private_room(host, game=game, start=start)
        lifecycle.close(room.code)
        assert words in client_of(host).get(room.get_absolute_url()).text


def test_a_rematch_brings_the_players_to_one_table_and_nobody_else():
    first, second, watcher = member(), member(), member()
    room = public_room(first, second, game="books")
    assert ask_for_rematch(room, first) == room.get_absolute_url()
    lifecycle.close(room.code)
    assert ask_for_rematch(room, watcher) == room.get_absolute_url()
    assert Room.objects.count() == 1

    urls = {ask_for_rematch(room, player) for player in (second, first, second)}
    sequel = Room.objects.exclude(pk=room.code).get()
    assert urls == {sequel.get_absolute_url()}
    assert [seat.player for seat in sequel.seated()] == [second, first]
    assert (sequel.game, sequel.kind, sequel.pace) == ("books", "private", room.pace)
    assert "opened a rematch" in screen(room, first)
    assert sequel.code not in screen(room, watcher)


def test_a_groups_table_leads_back_to_the_group_and_has_no_rematch():
    player = member()
    room = private_room(player, game="tickets")
    Room.objects.update(mode="group", group_url="/groups/abc/")
    lifecycle.close(room.code)
    assert "Back to the group" in screen(room, player) and "Rematch" not in screen(room, player)
    assert ask_for_rematch(room, player) == room.get_absolute_url()


def test_skill_and_luck_add_up_and_wait_for_the_end():
    player = member()
    room = private_room(player, game="books")
    url = f"/polyzoa/{room.code}/skill/"
    order(room, player, "blue", "yes", 24, 19)
    run_out(room)
    assert client_of(player).get(url).status_code == 404
    gain = play_out(room).history[-1][0] - 10_000
    # 19 contracts worth 400/19 each, bought at 24.
    skill, luck = (client_of(player).get(url).context[name] for name in ("skill", "luck"))
    assert (skill, skill + luck) == (400 - 19 * 24, gain)
    assert client_of(member()).get(url).status_code == 404


def test_the_ladder_is_drawn_only_once_its_window_has_cleared(client):
    player = member()
    room = private_room(player, game="books")
    url = f"/polyzoa/{room.code}/ladder/1/blue/"
    without_an_order = client.get(url).text
    order(room, player, "blue", "yes", 30, 10)
    assert client.get(url).text == without_an_order
    run_out(room)
    words = " ".join(client.get(url).text.split())
    assert "Why Blue cleared at 24 for YES, 76 for NO" in words
    assert "The most that could trade was 10, at 7 prices from 24 to 30" in words
    assert "The house bid 19 and asked 24, and sold 10" in words
    assert client.get("/polyzoa/nowhere/ladder/1/blue/").status_code == 404


def test_a_huge_order_does_not_flatten_the_ladder():
    orders = [Order(0, "blue", "yes", 1, 9_000), Order(1, "blue", "yes", 24, 15)]
    (trade,) = clear(orders, (), seats=2).trades
    assert draw(trade).crossing.y == "75.0%"


def test_a_ticket_reads_what_each_stake_would_win_and_a_held_one_its_own():
    player = member()
    room = private_room(player, game="tickets")
    question = seen_by(room).table.board[0]
    line = question.yes or question.no
    for stake in (100, 250, 500):
        assert f"Risk {stake} to win <b>{stake * line // 100:,}</b>" in screen(room, player)
    buy(room, player, 0, stake=500)
    assert f'data-stake="500">Risk 500 to win <b>{5 * line:,}</b>' in screen(room, player)


@both_games
def test_the_rules_give_this_sites_own_breakers(game, client, settings):
    settings.POLYZOA_BREAKERS = {game: (1234, 5678)}
    page = client.get(f"/rules/{game}/").text
    assert "1,234 since the previous card" in page and "5,678 over the table" in page
