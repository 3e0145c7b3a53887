from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate, pre_delete

DEMO_CHECK_SECONDS = 5


class StaffConfig(AppConfig):
    name = "games.staff"

    def ready(self) -> None:
        from accounts.access import guest_logged_in
        from games.notices import telling
        from games.staff import reporting
        from games.staff.log import keep_log
        from games.staff.permissions import create_staff_group

        post_migrate.connect(create_staff_group, sender=self)
        pre_delete.connect(keep_log, sender=settings.AUTH_USER_MODEL)
        guest_logged_in.connect(reporting.move_reports)
        telling.register(reporting.TO_READ, reporting.READ)
        if settings.DEMO:
            settings.PERIODIC_JOBS["games.staff.demo.live.keep_tables_running"] = DEMO_CHECK_SECONDS
            settings.PERIODIC_JOBS["games.staff.demo.anytime.play_anytime_lots"] = DEMO_CHECK_SECONDS
