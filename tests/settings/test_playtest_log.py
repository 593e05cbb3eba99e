"""A log reads alike however it is kept, says where a cell is wrong, and takes a new game."""

import datetime
import re

import openpyxl
import pytest

import giramazzo as gm
from giramazzo.settings.playtest_log.cell_values import minutes_in
from giramazzo.settings.playtest_log.columns import ITALIAN
from giramazzo.settings.playtest_log.reader import MOST_VERSIONS, read_log
from giramazzo.settings.playtest_log.table import read_table
from giramazzo.settings.playtest_log.writer import append_game, write_empty_log
from giramazzo.settings.rules import fingerprint
from giramazzo.translation import speaking

HEAD = ",".join(ITALIAN)
CLEAN = f"{HEAD}\n1 May,,2,35.5,12,61,58,,,1,città\n,,3,65,,,,,,,\n"
RULES = gm.Rules()


@pytest.fixture
def log(tmp_path):
    def saved(text, encoding="utf-8"):
        (path := tmp_path / "log.csv").write_bytes(text.encode(encoding))
        return path

    return saved


@pytest.fixture
def workbook(tmp_path):
    def saved(*rows, merge=""):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        if merge:
            book.active.merge_cells(merge)
        book.save(path := tmp_path / "log.xlsx")
        return path

    return saved


def games(path, rules=RULES):
    return [each._replace(row=0) for each in read_log(path, rules).games]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("My games\n\n" + CLEAN.replace("\n", "\n,,,\n"), "utf-8-sig"),
        (CLEAN.replace(",", ";").replace("35.5", "35,5").replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace(HEAD, ",".join(ITALIAN.values()).upper().replace("I1", "I 1")), "utf-8"),
        (CLEAN.replace(HEAD, HEAD.replace(",", ";")), "utf-8"),
        ("".join(f"x{n},{line}\n" for n, line in enumerate(CLEAN.splitlines())), "utf-8"),
        ("".join(f'"{line}"\n' for line in CLEAN.splitlines()), "utf-8"),
        (CLEAN.replace("\n,,3", f"\n{HEAD}\n,,3").replace(",65,,", ",1h05,-,n/a"), "utf-8"),
        (CLEAN.replace(",12,61,58,,,1,", ",12.0,61 pt,58,,,Posto 1,"), "utf-8"),
        ("{1}\n{0}\n{2}\n".format(*CLEAN.splitlines()), "utf-8"),
    ],
)
def test_a_log_as_people_keep_it_reads_like_a_clean_one(log, text, encoding):
    first, second = clean = games(log(CLEAN))
    assert first[2:] == (2, 35.5, 12, [61, 58], (1,), "1 May", "", "città")
    assert second[2:5] == (3, 65, None)
    assert games(log(text, encoding)) == clean


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (35, "35|35 min|35'|35’|35m|35 MINUTI|0:35|00:35:00|35:00|35:00:00|~35|circa 35|35,0"),
        (65, "1h05|1h5|1 h 5 min|1:05|1:05:00|1 ora e 5|1 hour and 5 minutes|1h 05'|1:05 h"),
        (60, "1 ora|un'ora|1h|an hour|6,0E+01"),
        (90, "1,5 h|1 ora e mezza|1.5 hours"),
        (35.5, "35,5|35.5|35:30|35' 30\"|35 min 30 s"),
    ],
)
def test_minutes_in_any_spelling(minutes, spellings):
    assert {each: minutes_in(each) for each in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), minutes
    )


@pytest.mark.parametrize(
    ("row", "column", "cause"),
    [
        (",,5,30", "C (players)", "from 2 to 4"),
        (",,,30", "C (players)", "missing"),
        (",,2,5:30", "D (minutes)", "6 minutes or 330"),
        (",,2,1.30 h", "D (minutes)", "78 minutes or 90"),
        *((f",,2,{x}", "D (minutes)", "not a length") for x in ("1.05", "30-40", "-5", "0", "nan")),
        (",,2,35,5,,,,,,,", "D (minutes)", "more cells"),
        (",,2,30,8.5", "E (rounds)", "whole number"),
        (",,2,30,8,1,2,3", "H (points3)", "no such seat"),
        (",,2,30,8,61,58,,,2", "J (winner)", "cannot have won"),
        (",,2,30,8,,,,,3", "J (winner)", "not a seat"),
        (",,2,30,8,,,,,Anna", "J (winner)", "not a seat"),
        (",gone,2,30", "B (version)", "No rules file"),
    ],
)
def test_a_bad_cell_is_named_by_row_and_column(log, row, column, cause):
    with pytest.raises(gm.InputError, match=rf"row 3, column {re.escape(column)}: .*{cause}"):
        games(log(f"{HEAD}\n,,2,30\n{row}\n"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No row holds"),
        (HEAD, "no game yet"),
        ("players,minutes,minuti\n2,30,31", "row 1: Columns B and C"),
        ("players,minutes\n2,30\nminutes,players\n3,2", "row 3: This header differs"),
        ('players,minutes,notes\n2,30,"oops\n3,40,\n', "row 2: .*quotation"),
        ("players,minutes\n" + "2,30\n" * 2000, "row 2001: A log may fill"),
    ],
    ids=range(6),
)
def test_a_bad_table_is_refused(log, text, cause):
    with pytest.raises(gm.InputError, match=cause):
        games(log(text))


def test_whatever_is_not_read_is_named(log):
    text = "date,players,minutes,where,notes\n,2,30,pub,total rout\n,3,,,planned\nMedia,3,30\n"
    found = read_log(log(text + "Totale,5,60\n"), RULES)
    assert [each.row for each in found.games] == [2]
    assert [re.search(r"Row \d|where", each)[0] for each in found.unread] == [
        *("Row 3", "Row 4", "Row 5", "where")
    ]


def test_the_winner_follows_from_the_points_unless_they_tie(log):
    rows = "players,points1,points2,winner\n2,5,9,\n2,9,9,\n2,9,9,2\n2,9,9,1+2\n2,7,,1\n2,7,,\n"
    found = [(x.winning_seat, x.winning_points, x.margin) for x in games(log(rows))]
    assert found == [
        *((2, 9, 4), (None, 9, 0), (2, 9, 0), (None, 9, 0), (1, 7, None), (None, None, None))
    ]


def test_a_workbook_has_dates_times_and_merged_cells(workbook):
    head, day = ["Data", "Giocatori", "Minuti", "Round"], datetime.datetime(2026, 5, 1)
    rows = [day, 2, datetime.time(0, 35)], [None, None, datetime.timedelta(hours=28, minutes=30)]
    found = games(workbook(["Title"], head, *rows, merge="B3:B4"))
    assert [(x.date, x.players, x.minutes) for x in found] == [("2026-05-01", 2, 35), ("", 2, 28.5)]
    with pytest.raises(gm.InputError, match=r"row 2, column D \(Round\): .* a date"):
        games(workbook(head, [day, 2, 30, day]))
    with pytest.raises(gm.InputError, match=r"row 2, column C \(Minuti\): .* merged"):
        games(workbook(head, [day, 2, 30], [day, 3, None, 9], merge="C2:C3"))


def test_a_version_is_a_file_or_what_a_kit_prints(log, tmp_path):
    short = RULES.replace({"name": "Breve", "play.laps": 2})
    in_force = RULES.replace({"name": "Mine", "cards.twos": 30})
    short.save(tmp_path / "v1.2.toml")
    short.save(tmp_path / "v1.2.csv")
    typed = dict.fromkeys(["v1.2", "V1.2.toml", "breve", fingerprint(short).lower()], short)
    typed |= {"": in_force, "Mine": in_force, "Regolamento": RULES, fingerprint(RULES): RULES}
    path = log("version,players,rounds\n" + "".join(f"{each},2,9\n" for each in typed))
    assert [each.rules for each in games(path, in_force)] == list(typed.values())
    in_force.save(tmp_path / "v1.2.csv")
    with pytest.raises(gm.InputError, match=r"row 2, column A .* v1\.2\.csv or v1\.2\.toml"):
        games(path)


def with_fingerprint(folder, mark):
    """Saved in the folder. The targets were found by trying them in turn."""
    two, three = {
        **{"008197": (187, 24), "7464E5": (84, 26), "431E37": (213, 26)},
        **{"1067E1": (306, 45), "010670": (201, 343)},
    }[mark]
    rules = RULES.replace({"target.two_players": two, "target.three_players": three})
    assert fingerprint(rules) == mark
    rules.save(folder / f"targets-{two}.toml")
    return rules


@pytest.mark.parametrize(
    ("mark", "spellings"),
    [
        ("008197", "8197|8197.0|8197,00|8,197|8.197|8 197"),
        ("7464E5", "746400000|7.46E+08|7,46E+08|7.464e+08|746.400.000|746,400,000.00"),
        ("431E37", "4.31E+39|4,31E+039"),
    ],
)
def test_a_fingerprint_that_became_a_number_reads_as_it_was_typed(
    log, workbook, tmp_path, mark, spellings
):
    rules, head = with_fingerprint(tmp_path, mark), ["version", "players", "rounds"]
    (clean,) = games(log(f"{';'.join(head)}\n{mark};2;9\n"))
    assert (clean.version, clean.rules) == (mark, rules)
    for each in spellings.split("|"):
        assert games(log(f"{';'.join(head)}\n{each};2;9\n")) == [clean], each
    assert games(workbook(head, [float(mark), 2, 9])) == [clean]


def test_a_number_that_fits_no_fingerprint_or_two_is_refused(log, workbook, tmp_path):
    for mark in ("1067E1", "010670", "7464E5"):
        with_fingerprint(tmp_path, mark)
    for typed, cause in {
        "10670": "could be 010670 or 1067E1",
        "7.47E+08": "No rules file",
        "746400001": "No rules file",
    }.items():
        with pytest.raises(gm.InputError, match=rf"row 2, column A .*{cause}.*format to Text"):
            games(log(f"version,players,rounds\n{typed},2,9\n"))
    assert games(log("version,players,rounds\n010670,2,9\n"))[0].version == "010670"
    # What a spreadsheet makes of 1FEB25.
    with pytest.raises(gm.InputError, match=r"row 2, column A .* a date.* Text"):
        games(workbook(["version", "players", "rounds"], [datetime.date(2025, 2, 1), 2, 9]))


def test_too_many_versions_are_refused(log, tmp_path):
    names = range(20, 21 + MOST_VERSIONS)
    for each in names:
        (tmp_path / f"{each}.toml").write_text(f"target.two_players = {each}")
    with pytest.raises(gm.InputError, match="may hold 50 versions"):
        games(log("version,players,rounds\n" + "".join(f"{each},2,9\n" for each in names)))


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("name", ["new.csv", "new.xlsx"])
def test_a_new_log_takes_games_and_is_then_never_replaced(tmp_path, name, lang):
    write_empty_log(tmp_path / name)
    with speaking(lang):
        path = write_empty_log(tmp_path / name)
    headings = list(ITALIAN if lang == "en" else ITALIAN.values())
    assert list(read_table(path).grid[1].values()) == headings
    typed = {"players": "2", "minutes": "1:05", "notes": '=1+1; "però"\n@x;-y', "date": "1/2"}
    assert [append_game(path, typed, RULES).row for _ in range(2)] == [2, 3]
    assert read_table(path).typed_rows() == {2: typed, 3: typed}
    assert games(path)[1].minutes == 65
    kept = path.read_bytes()
    with pytest.raises(gm.InputError, match="exists already"):
        write_empty_log(path)
    assert path.read_bytes() == kept


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_game_is_added_after_the_bytes_that_were_there(log, encoding):
    path = log("Città\r\nminuti;dove;giocatori;note\r\n30;pub;2;", encoding)
    before = path.read_bytes()
    append_game(path, {"players": "3", "minutes": "35,5", "notes": "=è"}, RULES)
    assert path.read_bytes().startswith(before)
    assert path.read_bytes().decode(encoding).endswith("2;\r\n35,5;;3;'=è\r\n")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"players": "7", "minutes": "30"}, "players: .*2 to 4"),
        ({"players": "2"}, "needs its minutes"),
        ({"players": "2", "rounds": "9"}, 'no column "rounds"'),
        ({"players": "2", "minutes": "3\x000"}, "plain text"),
    ],
)
def test_a_bad_game_leaves_the_log_as_it_was(log, typed, cause):
    path = log("players,minutes\n")
    with pytest.raises(gm.InputError, match=cause):
        append_game(path, typed, RULES)
    assert path.read_text() == "players,minutes\n"


def test_a_workbook_keeps_its_look_or_is_refused(workbook):
    path, typed = workbook(["players", "mine", "minutes"], [2, "x", 30]), {"players": "3"}
    book = openpyxl.load_workbook(path)
    book.active["B2"].font, book.active.column_dimensions["B"].width = openpyxl.styles.Font(b=1), 33
    book.create_sheet("Ideas")["A1"] = "keep"
    book.save(path)
    append_game(path, typed | {"minutes": "40"}, RULES)
    book = openpyxl.load_workbook(path)
    assert list(book.active.values)[1:] == [(2, "x", 30), (3, None, 40)]
    assert book.active["B2"].font.b
    assert (book.active.column_dimensions["B"].width, book["Ideas"]["A1"].value) == (33, "keep")
    kept = workbook(["players", "mine", "minutes"], [2, "=C2*2", 30]).read_bytes()
    with pytest.raises(gm.InputError, match="formulas"):
        append_game(path, typed | {"minutes": "40"}, RULES)
    assert path.read_bytes() == kept
