"""What the real server lets through to a room's socket."""

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.frames import CloseCode
from websockets.sync.client import connect


@pytest.fixture
def open_socket(site, http):
    """Opens a socket with the cookie of a guest, by default to their practice room."""
    http.get(site.url)
    form = {"csrfmiddlewaretoken": http.cookies["csrftoken"]}
    room = http.post(f"{site.url}/play/auction/practice/", data=form).headers["Location"]
    cookie = {"Cookie": f"sessionid={http.cookies['sessionid']}"}

    def open_socket(path=f"/ws{room}", origin=site.url):
        return connect(site.socket_url + path, origin=origin, additional_headers=cookie, proxy=None)

    return open_socket


@pytest.mark.parametrize(
    "fault",
    [{"origin": None}, {"origin": "http://elsewhere.test"}, {"path": "/ws/none/"}, {"path": "/api/none/"}],
)
def test_foreign_pages_and_unknown_paths_are_refused(open_socket, fault):
    with pytest.raises(InvalidStatus, match="403"), open_socket(**fault):
        pass


def test_an_oversized_frame_closes_the_socket(open_socket, settings):
    with open_socket() as socket:
        assert socket.recv(timeout=30)
        socket.send("x" * (settings.MAX_SOCKET_FRAME_BYTES + 1))
        with pytest.raises(ConnectionClosedError) as closed:
            while True:
                socket.recv(timeout=30)
    assert closed.value.rcvd.code == CloseCode.MESSAGE_TOO_BIG


def test_the_server_stops_cleanly_with_a_player_connected(site, open_socket):
    earlier = site.web.output()
    with open_socket() as socket:
        socket.recv(timeout=30)
        assert site.stop() == 0
    assert "Traceback" not in site.web.output().removeprefix(earlier)
