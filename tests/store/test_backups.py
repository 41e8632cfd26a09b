"""`upcard backup` and `upcard restore`, and data that is damaged."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.store.released import RELEASE, rows_of
from upcard.store import players
from upcard.store.claims import claim
from upcard.store.database import FILE_NAME, Database


@pytest.fixture
def file(data):
    """Release 1's database, in the data folder."""
    data.mkdir()
    return shutil.copyfile(RELEASE / FILE_NAME, data / FILE_NAME)


@pytest.fixture
def backup(upcard, file, tmp_path):
    assert upcard("backup", tmp_path / "a backup?#%.sqlite").status == 0
    return tmp_path / "a backup?#%.sqlite"


def rows(file, scratch):
    return rows_of(f"sqlite:///{shutil.copyfile(file, scratch / 'copy.sqlite')}")


def names(folder):
    with Database.in_folder(folder) as database:
        return {player.name for player in players.local_players(database)}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        assert connection.execute(statement).rowcount


def spoil_a_page(file):
    with file.open("r+b") as opened:
        opened.seek(file.stat().st_size // 8192 * 4096)
        opened.write(b"\xff" * 4096)


DAMAGE = {
    "emptied": lambda file: file.write_bytes(b""),
    "one byte": lambda file: file.write_bytes(b"S"),
    "one page": lambda file: file.write_bytes(file.read_bytes()[:4096]),
    "halved": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "overwritten": lambda file: file.write_bytes(b"not a database" * 1000),
}


def test_a_backup_is_one_private_file_and_migrates_nothing(backup, file, tmp_path):
    assert [path.name for path in tmp_path.iterdir()] == [backup.name]
    assert backup.stat().st_mode & 0o077 == 0
    assert rows(backup, tmp_path) == rows(file, tmp_path) == rows(RELEASE / FILE_NAME, tmp_path)


def test_a_backup_holds_what_is_committed_while_others_write(upcard, data, tmp_path):
    with Database.in_folder(data) as database, claim(database, "server"):
        ann = players.local_player(database, "Ann")
        with database.writing() as connection:
            players.set_chips(connection, {ann.id: 5})
            assert upcard("backup", tmp_path / "backup").status == 0
    assert upcard("restore", tmp_path / "backup", "--data", tmp_path / "new").status == 0
    with Database.in_folder(tmp_path / "new") as restored:
        assert players.local_players(restored) == [ann]


def test_a_restore_keeps_what_it_replaces_even_the_log_of_a_crash(upcard, backup, data, tmp_path):
    then = names(data)
    with Database.in_folder(data) as database:
        players.local_player(database, "Late")
        crashed = shutil.copytree(data, tmp_path / "crashed")
    assert (crashed / f"{FILE_NAME}-wal").stat().st_size
    kept = json.loads(upcard("restore", backup, "--data", crashed, "--json").out)["kept"]
    assert names(crashed) == then
    assert upcard("restore", kept, "--data", crashed).status == 0
    assert names(crashed) == then | {"Late"}
    assert len(list(crashed.glob("upcard-replaced-*.sqlite"))) == 2


def test_a_folder_copied_by_hand_is_restored_with_its_log(upcard, data, tmp_path):
    with Database.in_folder(tmp_path / "live") as database:
        players.local_player(database, "Ann")
        copied = shutil.copytree(tmp_path / "live", tmp_path / "copied")
    assert upcard("restore", copied / FILE_NAME).status == 0
    assert names(data) == {"Ann"}


@pytest.mark.parametrize("user", ["server", "a game"])
def test_a_restore_is_refused_while_the_data_is_in_use(upcard, backup, data, user):
    with Database.in_folder(data) as database, claim(database, user):
        players.local_player(database, "Late")
        done = upcard("restore", backup)
        assert (done.status, "Stop " in done.err) == (2, True)
        players.local_player(database, "Later")
    assert names(data) > {"Late", "Later"}
    assert list(files(data)) == [FILE_NAME]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        *((spoil, "damaged") for spoil in (*DAMAGE.values(), spoil_a_page)),
        (lambda file: run_sql(file, "UPDATE alembic_version SET version_num = '9'"), "newer"),
        (lambda file: run_sql(file, "DROP TABLE alembic_version"), "not upcard's"),
        (lambda file: file.unlink(), "no file"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(upcard, backup, data, spoil, cause):
    spoil(backup.replace(bad := backup.with_name("bad")))
    before = files(data)
    done = upcard("restore", bad)
    assert (done.status, cause in done.err, files(data)) == (2, True, before)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_named_and_never_replaces_a_backup(upcard, backup, file, damage):
    whole = upcard("history", "--json").out
    DAMAGE[damage](file)
    before = file.read_bytes(), backup.read_bytes()
    for command in (["history"], ["play"], ["prune"], ["backup", backup]):
        done = upcard(*command)
        assert (done.status, "damaged" in done.err) == (2, True), command
    assert (file.read_bytes(), backup.read_bytes()) == before
    kept = json.loads(upcard("restore", backup, "--json").out)["kept"]
    assert upcard("history", "--json").out == whole
    assert (file.parent / kept).read_bytes() == before[0]


def test_a_new_database_ignores_the_log_of_one_that_was_moved_away(data, tmp_path):
    with Database.in_folder(tmp_path / "live") as database:
        players.local_player(database, "Ann")
        shutil.copytree(tmp_path / "live", data)
    (data / FILE_NAME).unlink()
    assert names(data) == set()


@pytest.mark.parametrize(
    "change",
    [
        "json_set(record, '$.actions', json('[\"surrender\", \"hit\"]'))",
        "json_set(record, '$.cards', 'AS')",
        "json_set(record, '$.seats[0].bet', -5)",
        "json_set(record, '$.rules.decks', 99)",
        "substr(record, 1, 40)",
    ],
)
@pytest.mark.parametrize("command", ["history", "history --json", "review --name Ann"])
def test_a_damaged_round_is_called_damaged(upcard, file, command, change, monkeypatch):
    monkeypatch.setattr("upcard.coach.advice.warm", lambda _: None)
    run_sql(file, f"UPDATE rounds SET record = {change}")
    done = upcard(*command.split())
    assert (done.status, "is damaged" in done.err, "illegal" in done.err) == (2, True, False)


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_the_database_is_not_its_own_backup(upcard, file, tmp_path, command):
    (tmp_path / "link").symlink_to(file)
    before = file.read_bytes()
    for same in (file, tmp_path / "link"):
        assert "the database itself" in upcard(command, same).err
    assert file.read_bytes() == before


def test_a_backup_replaces_only_a_backup_or_an_empty_file(upcard, file, tmp_path):
    notes, other, empty = (tmp_path / name for name in ("notes.txt", "other.sqlite", "empty"))
    notes.write_text("My notes")
    run_sql(other, "CREATE TABLE recipes (name)")
    for precious in (notes, other):
        before = precious.read_bytes()
        assert "is not a backup" in upcard("backup", precious).err
        assert precious.read_bytes() == before
    empty.touch()
    assert [upcard("backup", empty).status for _ in range(2)] == [0, 0]


def test_a_backup_needs_a_database_and_a_file(upcard, file, tmp_path):
    assert "no database" in upcard("backup", tmp_path / "b", "--data", tmp_path / "typo").err
    for place in (tmp_path, tmp_path / "no" / "folder", "/dev/null"):
        assert upcard("backup", place).status == 2
    assert list(tmp_path.iterdir()) == []


def test_looking_in_the_wrong_folder_says_so_and_leaves_no_database_there(upcard, tmp_path):
    for folder in (tmp_path, tmp_path / "typo"):
        assert upcard("history", "--data", folder).status == 0
        for command in (["prune"], ["key", "Ann"]):
            assert "no database" in upcard(*command, "--data", folder).err
    assert list(tmp_path.iterdir()) == []


def test_postgresql_is_left_to_its_own_tools(upcard, tmp_path, monkeypatch):
    monkeypatch.setenv("UPCARD_DATABASE", "postgresql://upcard@localhost/upcard")
    assert "pg_dump" in upcard("backup", tmp_path / "b").err
    assert "pg_restore" in upcard("restore", tmp_path / "b").err


@pytest.mark.parametrize("command", ["backup copy", "restore copy", "prune", "key Ann"])
def test_a_folder_beside_the_servers_variable_is_refused(upcard, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UPCARD_DATABASE", "sqlite:///served.sqlite")
    run = upcard(*command.split(), "--data", "club")
    assert (run.status, list(tmp_path.iterdir())) == (2, [])
    assert "unset UPCARD_DATABASE" in " ".join(run.err.split())
