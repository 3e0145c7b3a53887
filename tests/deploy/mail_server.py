"""An SMTP server that wants TLS and a login, as a mail provider's does."""

import ssl
from email import message_from_bytes, policy
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from config.stack.process import HOST, free_port
from tests.deploy import services
from tests.support.eventually import PATIENCE_SECONDS, eventually

LOGIN = ("site@example.test", "p@ss/word#1")
SENDER = "Burncard <play@example.test>"


class PatientController(Controller):
    """Lets its clients hang up before it stops. A socket left open would fail whichever test came later."""

    conversations = ()

    def factory(self):
        conversation = super().factory()
        self.conversations += (conversation,)
        return conversation

    def stop(self):
        eventually(lambda: not any(each.transport for each in self.conversations))
        super().stop()


class MailServer:
    """It is up only inside a `with` block. `env` makes a site send its mail here."""

    def __init__(self, folder):
        if not services.program("openssl"):
            pytest.skip("openssl is not installed: `apt install openssl`.")
        cert, key = services.certificate(folder)
        self.port, self.received = free_port(), []
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.tls.load_cert_chain(cert, key)
        login = ":".join(quote(part, safe="") for part in LOGIN)
        self.env = {
            "EMAIL_URL": f"smtp+tls://{login}@{HOST}:{self.port}",
            "SSL_CERT_FILE": str(cert),
            "BURNCARD_EMAIL_FROM": SENDER,
        }

    def __enter__(self):
        self.controller = PatientController(
            self,
            hostname=HOST,
            port=self.port,
            server_hostname="mail.test",
            ready_timeout=PATIENCE_SECONDS,
            tls_context=self.tls,
            require_starttls=True,
            auth_required=True,
            authenticator=self.check_login,
        )
        self.controller.start()

    def __exit__(self, *exception):
        self.controller.stop()

    def sent_to(self, address):
        return [message for recipients, message in self.received if recipients == [address]]

    def check_login(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login.decode(), given.password.decode()) == LOGIN, handled=False)

    async def handle_DATA(self, server, session, envelope):
        self.received.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"
