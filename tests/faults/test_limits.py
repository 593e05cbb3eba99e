"""The limits in docs/limits.md and docs/rules.md say what the code does."""

import re
from pathlib import Path

import pytest

import giramazzo as gm
from giramazzo.api import playtests, tournament
from giramazzo.api.common import option_checks, study_plan
from giramazzo.api.common.option_checks import pace_from
from giramazzo.env import encoding
from giramazzo.kernel.rulebook import MOST_PLAYERS
from giramazzo.policy import line_up, lookup, parameters, trained_file
from giramazzo.policy.toml_rules import condition_grammar, reader, rule_tables
from giramazzo.runner.interactive import saved_games
from giramazzo.settings import formats, model, toml_reader, values, variants
from giramazzo.settings.playtest_log import cell_values, reader as log_reader
from giramazzo.settings.sheets import cells, xlsx_reader, xlsx_screening
from giramazzo.studies.common import vary_parser, vary_values
from giramazzo.workbench_app.views import sheets

UNITS = {"": 1, " kB": 10**3, " MB": 10**6, " billion": 10**9}
CONSTANTS = {
    "A rules file in TOML": [toml_reader.MAX_FILE_BYTES, toml_reader.MAX_LINE],
    "A `.csv`, `.tsv` or `.txt` file": [formats.MAX_TEXT_SHEET_BYTES],
    "An `.xlsx` file": [
        *(xlsx_reader.MAX_WORKBOOK_BYTES, xlsx_screening.MAX_UNPACKED_BYTES),
        *(xlsx_screening.MAX_TABS, xlsx_screening.MAX_PARTS),
    ],
    "The values in a sheet": [cells.MAX_ROWS, cells.MAX_COLUMNS],
    "Versions in a sheet that is uploaded to the workbench": [sheets.MOST_UPLOADED],
    "A playtest log, which is such a sheet": [
        *(log_reader.MOST_VERSIONS, cell_values.FEWEST_MINUTES, cell_values.MOST_MINUTES),
        *(log_reader.MOST_ROUNDS, log_reader.MOST_POINTS),
    ],
    "`--games` in `playtests`": [playtests.MOST_GAMES],
    "Players": [MOST_PLAYERS],
    "`--games`": [option_checks.MOST_GAMES],
    "`--threads`": [option_checks.MOST_THREADS],
    "Line-ups in a study": [study_plan.MOST_LINE_UPS],
    "Variants in `compare`": [variants.MOST_VARIANTS],
    "`--vary` in `sweep` or `tune`": [vary_parser.MOST_AXES],
    "Points in a `sweep`": [vary_values.MOST_SWEEP_POINTS],
    "Policies in a `tournament`": [tournament._LARGEST_FIELD],
    "A policy in TOML": [
        *(toml_reader.MAX_FILE_BYTES, rule_tables.MOST_RULES, rule_tables.LONGEST_RULE),
        *(condition_grammar.DEEPEST, condition_grammar.LARGEST_NUMBER),
    ],
    "The name of a policy in TOML": [reader.LONGEST_NAME],
    "A policy in Python": [lookup.LARGEST_POLICY_FILE],
    "A chain of policies, each `like` the next": [line_up._LONGEST_CHAIN],
    "A trained policy": [trained_file.LARGEST_FITTED_FILE],
    "A saved game": [saved_games._LARGEST],
    "A bid in the [environment](environment.md)": [encoding.MOST_BID],
}


# Those without a name in the code are tried: what takes the limit, and a step past each end.
TRIED = {
    "`--precision`": (option_checks.precision_from, [-1e-9, 1e-9]),
    "`--seed`": (option_checks.seed_from, [1]),
    "`--seconds-per-turn`, `--seconds-per-scoring`": (lambda each: pace_from(each, each), [1]),
    "A policy's parameter": (lambda each: parameters._checked("mine", {"x": each}), [2 * 10**8]),
}


def documented():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+) \| (.+) \|$", page.partition("\n## ")[0], re.MULTILINE)[2:]
    return {
        what: [
            (float(digits) if "." in digits else int(digits.replace(",", ""))) * UNITS[unit]
            for digits, unit in re.findall(rf"(\d(?:[\d,.]*\d)?)({'|'.join(UNITS)[1:]}|)", limit)
        ]
        for what, limit in rows
    }


def test_the_table_has_the_constants_of_the_code():
    assert {what: found for what, found in documented().items() if what not in TRIED} == CONSTANTS


@pytest.mark.parametrize(
    ("row", "limit"),
    [
        ("`name`", values.MAX_NAME),
        ("`cards.twos`", model.MAX_CARDS),
        ("`events.auction`", model.MAX_EVENT_CARDS),
        ("`setup.gold`", model.MAX_AMOUNT),
        ("`play.max_rounds`", model.MAX_ROUNDS),
        ("a scoring group", model.MAX_TIERS),
    ],
)
def test_the_settings_ranges_have_the_constants_of_the_code(row, limit):
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert re.search(rf"^\| {row} \|.* [01] to {limit:,} ", page, re.MULTILINE)


@pytest.mark.parametrize("what", TRIED)
def test_a_limit_is_taken_and_a_step_past_it_is_refused(what):
    read, steps = TRIED[what]
    for limit, step in zip(documented()[what], steps, strict=True):
        read(limit)
        with pytest.raises(gm.InputError):
            read(limit + step)


@pytest.mark.parametrize(
    ("command", "given", "limit"),
    [
        ("compare", {"variants": [f"cards.twos={n}" for n in range(30, 81)]}, "up to 50"),
        ("sweep", {"vary": ["tokens.gold=100..1100", "cards.twos=30,31"]}, "2,000"),
        ("audit", {"policies": [f"greedy+noise=0.{n}" for n in range(7)]}, "1 to 6"),
        ("tournament", {"policies": [f"greedy+noise={n}%" for n in range(13)]}, "at most 12"),
    ],
)
def test_too_large_a_study_is_refused_with_its_limit(command, given, limit):
    with pytest.raises(gm.InputError, match=limit):
        getattr(gm, command)(players=2, **given)
