"""Late penalties, rosters, grades.csv and the LMS's own file."""

import csv
import io
from datetime import datetime

import pytest

from autograde.cli import main
from autograde.errors import CourseError
from autograde.grading import pipeline
from autograde.grading.intake import people
from autograde.grading.reports import export
from autograde.grading.store import settings
from autograde.grading.store.records import Receipt
from tests.grading.marking import gradebook, mark
from tests.submissions import ONE, SUM_NOT_MEAN, Work, grades, write, zipped

SETTINGS = f"""time_zone = "America/New_York"
late_penalty_per_day = 10
[due]
{ONE} = "2026-10-31 23:59"
[days_late.{ONE}]
"Zoë Roy" = 3
"""
CANVAS = [
    [
        "Student",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Section",
        "Quiz (7)",
        "Chapter 1 (8)",
        "Final",
    ],
    ["    Points Possible", "", "", "", "", "5.00", "30.00", "(read only)"],
    ["Quill, Ada", "4101", "007", "aquill", "A", "4.50", "", "90"],
    ["Quill, Ada", "4199", "008", "aquill2", "A", "3.00", "", "80"],
    ["Müller, Jörg", "4102", "009", "jm", "A", "", "", "70"],
    ["Marsh, Cy", "4103", "010", "late", "A", "1.00", "24.00", "60"],
]
MOODLE = [
    ["Identifiant", "Nom complet", "Statut", "Note", "Note maximale", "La note peut être modifiée"],
    ["Participant 5501", "Zoë Roy", "Remis", "", "100,00", "Oui"],
    ["Participant 5502", "Zoë Roy", "Aucun travail", "", "100,00", "Oui"],
]


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    solved = Work().solved()
    contents = {
        "quillada_4101_1_a.ipynb": solved,
        "müllerjörg_LATE_4102_2_a.ipynb": Work().solved().set("01-mse", SUM_NOT_MEAN),
        "unmarked_4150_3_a.ipynb": Work().solved("Words."),
        "Zoë Roy_5501_assignsubmission_file/a.ipynb": solved,
        "Ch_late_attempt_2026-11-02-00-00-01_a.ipynb": Work().solved("Words."),
        "Ch_prompt_attempt_2026-10-31-23-59-40_a.ipynb": solved,
        "=cmd|' calc'!A0/@x.ipynb": solved,
    }
    write(folder / "class", {"settings.toml": SETTINGS})
    pipeline.grade(zipped(folder / "in.zip", contents), folder / "class")
    for cell in ("01-newspaper", "01-extra-lessons"):
        mark(folder / "class", "late", cell, 2)
    pipeline.grade(None, folder / "class")
    return folder / "class"


def test_the_late_penalty_comes_off_the_final_total(room):
    rows = grades(room)
    assert (rows["late"]["penalty"], rows["late"]["total"]) == ("3", "12")
    assert rows["prompt"]["penalty"] == "0"
    assert rows["Zoë Roy"]["penalty"] == "3.3"
    with gradebook(room) as book:
        assert book.find_submission(ONE, "late").late_submission_penalty == 3


def test_a_missing_time_is_never_guessed(room):
    row = grades(room)["müllerjörg"]
    assert row["penalty"] == "0"
    assert "gives no time" in row["note"]


def test_no_cell_of_grades_csv_is_a_formula(room):
    assert "'=cmd|' calc'!A0" in grades(room)
    assert not any(
        cell.startswith(tuple("=+-@")) for r in grades(room).values() for cell in r.values()
    )


def test_a_day_ends_at_the_same_hour_when_the_clocks_change(room):
    rules = settings.read(room / "settings.toml", [ONE])
    assert rules.lateness("x", ONE, datetime(2026, 11, 1, 23, 30)) == 1
    assert rules.lateness("x", ONE, datetime.fromisoformat("2026-11-01T03:59:00+00:00")) == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'[due]\n{ONE} = "2026-10-01"', "needs a time_zone"),
        ('time_zone = "EDT5"', "not a zone"),
        (f'time_zone = "UTC"\n[due]\n{ONE} = "10/01/2026"', "not a date and time"),
        ('time_zone = "UTC"\n[due]\nridge = "2026-10-01"', "not one of the chapters"),
        ('late_penalty_per_day = "10%"', "must be a number"),
        ("penalty = 10", "no setting called"),
        ("due = ", "line 1|end of document"),
    ],
)
def test_bad_settings_name_their_cause(tmp_path, text, cause):
    with pytest.raises(CourseError, match=cause):
        settings.read(write(tmp_path, {"s.toml": text}) / "s.toml", [ONE])


def saved(path, rows, encoding="utf-8", **dialect):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def filled(room, path, encoding="utf-8", delimiter=","):
    with pipeline.grader(room) as job:
        (told,) = export.fill(path, path.with_name("out.csv"), dict(job.chapters()))
    text = path.with_name("out.csv").read_bytes().decode(encoding)
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)), told


@pytest.mark.parametrize(
    ("encoding", "delimiter"),
    [("utf-8", ","), ("utf-8-sig", ";"), ("cp1252", ";"), ("utf-16", "\t")],
)
def test_canvas_is_filled_in_and_the_rest_left_alone(room, tmp_path, encoding, delimiter):
    path = saved(tmp_path / "canvas.csv", CANVAS, encoding, delimiter=delimiter)
    rows, told = filled(room, path, encoding, delimiter)
    assert [row[6] for row in rows[2:]] == ["22", "", "20", "24"]
    assert [row[:6] + row[7:] for row in rows] == [row[:6] + row[7:] for row in CANVAS]
    assert {"Quill, Ada", "unmarked", "prompt"} <= {name for name, _ in told.left_out}


def test_ids_that_a_spreadsheet_reformatted_still_match(room, tmp_path):
    rows = [["Gradebook"], [], *CANVAS[:2], ["Quill, Ada", "4,101", *CANVAS[2][2:]]]
    rows.append(["Müller, Jörg", "4102.0", *CANVAS[4][2:]])
    assert [row[6] for row in filled(room, saved(tmp_path / "c.csv", rows))[0][4:]] == ["22", "20"]


def test_moodle_in_another_language(room, tmp_path):
    rows, told = filled(room, saved(tmp_path / "moodle.csv", MOODLE))
    assert [row[3] for row in rows] == ["Note", "51,33", ""]
    assert told.out_of == 100


def test_an_unclear_column_is_asked_for(room, tmp_path, capsys):
    rows = [[cell.replace("Chapter 1", "Homework") for cell in row] for row in CANVAS]
    line = ["export", str(saved(tmp_path / "c.csv", rows)), "--class", str(room)]
    assert main(line) == 2
    assert "Quiz (7); Homework (8)" in capsys.readouterr().err
    assert main([*line, "--column", "homework"]) == 0
    assert "3 grades went into 'Homework (8)', out of 30" in capsys.readouterr().out


def test_other_marks_are_replaced_only_in_a_column_that_is_named(room, tmp_path):
    rows = [*CANVAS[:2], [*CANVAS[2][:6], "7.00", "90"]]
    with pytest.raises(CourseError, match="already holds other marks"):
        filled(room, saved(tmp_path / "c.csv", rows))
    assert not (tmp_path / "out.csv").exists()
    assert main(["export", str(tmp_path / "c.csv"), "--class", str(room), "--column", "(8)"]) == 0


def test_an_unclear_maximum_is_not_guessed(room, tmp_path):
    rows = [CANVAS[0], [cell.replace("30.00", "N/A") for cell in CANVAS[1]], *CANVAS[2:]]
    with pytest.raises(CourseError, match="how many points"):
        filled(room, saved(tmp_path / "c.csv", rows))


def test_a_roster_id_is_not_a_moodle_participant_id_and_namesakes_count(tmp_path):
    text = "id,name\n101,José Muñoz\n102,Wei Li\n103,Wei Li"
    roster = people.read_roster(write(tmp_path, {"r.csv": text.encode("cp1252")}) / "r.csv")
    sent = [Receipt(f"Wei Li ({id_})", ONE, "Wei Li", "Moodle", id_) for id_ in ("101", "7")]
    assert (roster[0].name, set(people.present(roster, sent))) == ("José Muñoz", {1, 2})
    assert people.present(roster, sent[:1]) == {}
    assert people.read_roster(saved(tmp_path / "m.csv", MOODLE))[0].name == "Zoë Roy"


def test_a_file_from_neither_lms_is_refused(room, tmp_path):
    with pytest.raises(CourseError, match="neither a Canvas"):
        filled(room, saved(tmp_path / "x.csv", [["a", "b"], ["1", "2"]]))


@pytest.mark.parametrize(
    "text",
    [
        'student\n"Quill, Ada"\n',
        "Name\nQuill, Ada\n",
        "First name;Last name;Email\r\nAda;Quill;a@example.org\r\n;;\r\n",
        "Class list\n\nName,ID\n ADA QUILL ,1\n",
        "id\n4101\n",
    ],
)
def test_rosters_as_people_keep_them(room, tmp_path, text):
    roster = people.read_roster(write(tmp_path, {"r.csv": text}) / "r.csv")
    with pipeline.grader(room) as job:
        pairs = people.match(roster, list(job.book.receipts().values()))
    assert (len(roster), pairs[0].student) == (1, "quillada")
