from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

DEATH = "die, dies, died, dead, death*, kill*, murder*, assassinat*, suicide*, funeral*, casualt*, fatalit*, executed"
VIOLENCE = (
    "attack*, airstrike*, air strike*, drone strike*, military, strike on, strikes on, strikes against, "
    "strike iran, strikes iran, strike israel, strikes israel, bomb*, missile*, invade*, invasion*, troops, "
    "ceasefire*, declare war, declares war, at war, civil war, world war, capture*, hostage*, kidnap*, terror*, "
    "shooting*, massacre*, genocide*, coup, nuclear test*, nuclear weapon*, nuke*, detonat*"
)
ILLNESS = "cancer, hospitali*, overdose*, pandemic*, outbreak*, coronavirus, covid*, measles, ebola, earthquake*, famine*"
CRIME = (
    "arrest*, indict*, convicted, sentenced, charged with, prison*, jail*, epstein, rape*, abuse*, pedophil*"
)
PRIVATE_LIVES = "pregnan*, divorc*, marry, married, wedding*, engaged, dating, break up, breakup*, affair, have a baby, sex*, nude*, porn*"

PHRASES = ", ".join([DEATH, VIOLENCE, ILLNESS, CRIME, PRIVATE_LIVES]).split(", ")


def add_subjects(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    subject = apps.get_model("markets", "TastelessSubject")
    subject.objects.bulk_create([subject(phrase=phrase) for phrase in PHRASES], ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("markets", "0001_initial")]
    operations = [migrations.RunPython(add_subjects, migrations.RunPython.noop)]
