"""Checks of what a site does unasked, which the embedded site and Celery must both pass."""

from tests.deploy import scenes
from tests.deploy.mail_server import MailServer
from tests.support.eventually import eventually

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.deploy.eager_settings"}


def start_with_an_incident_to_mail(stack, job_runner):
    """The mail server is down, and the job has already failed once."""
    stack.mail = MailServer(stack.folder)
    stack.env |= stack.mail.env | {"BURNCARD_SITE_URL": stack.url}
    for server in stack.servers:
        server.start()
    scenes.run(stack, "prepare_and_void_a_table()")
    stack.start(prepare=False)
    eventually(lambda: "send_alerts failed" in job_runner.output())


def check_that_the_incident_is_mailed(stack):
    with stack.mail:
        message = eventually(lambda: stack.mail.sent_to(scenes.STAFF_ADDRESS))[0]
        [notice] = eventually(lambda: stack.mail.sent_to(scenes.MEMBER_ADDRESS))
    assert notice["Subject"] == "Burncard: There is news."
    assert message["Subject"] == "Burncard: a possible leak at a Books table"
    assert f"{stack.url}/admin/polyzoa/incident/1/change/" in message.get_content()


def check_that_a_lot_is_rated_and_graded(stack):
    scenes.run(stack, f"play_a_lot_and_wait_for_the_jobs({stack.url!r})")
