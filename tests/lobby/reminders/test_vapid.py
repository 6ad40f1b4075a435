import io

from rtff_cli.backup.dump import dump
from rtff_cli.backup.load import load, open_backup
from rtff_cli.processes import SERVICES
from rtff_lobby.reminders import vapid
from rtff_shared.database import connect
from tests.support.databases import empty_database
from tests.support.push_service import REMINDERS


def test_the_key_is_made_by_a_workers_first_run_and_a_backup_keeps_it(lobby, quiet_database, servers):
    lobby.sql("DELETE FROM push_key")
    lobby.service.run_timer("old_reminders")
    dump(quiet_database.admin_url, None, (), file := io.BytesIO())
    with empty_database(servers) as target, open_backup(file) as (archive, manifest):
        load(archive, manifest, target.admin_url, dict.fromkeys(SERVICES, target.password))
        with connect(target.url("lobby")) as db:
            assert vapid.public_text(vapid.read_key(db)) == lobby.guest().get(REMINDERS)["push_key"]
