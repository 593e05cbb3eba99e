"""What users rely on, as text. To rewrite the files beside this one after a deliberate change:

python tests/promises/promised.py
"""

import dataclasses
import inspect
import json
import os
import tempfile
import typing
from dataclasses import replace
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from unittest import mock

import giramazzo as gm
from giramazzo.api.common.study_plan import plan_from
from giramazzo.cli.app import command_group
from giramazzo.policy.installed import installed
from giramazzo.policy.playing_out import Outcome
from giramazzo.policy.toml_rules.vocabulary import NAMING, TURN_ACTIONS, USE, WORDS
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.interactive.decisions import Answer
from giramazzo.runner.storage.user_cache import cache_folder
from giramazzo.settings import READINGS
from giramazzo.settings.fields import FIELDS, NEW_FIELDS
from giramazzo.settings.italian_names import to_italian
from giramazzo.settings.playtest_log.columns import ITALIAN as LOG_COLUMNS
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.audit.nudges import Kind, nudges_of
from giramazzo.studies.audit.screening import screen
from giramazzo.studies.report.findings.registry import TESTS
from giramazzo.studies.report.scorecard import ROWS
from giramazzo.translation import DEFAULT_VARIABLE

HERE = Path(__file__).parent
SMALL = {"players": 2, "policies": "greedy", "games": 200}
# Most of an audit's nudges, and of its figures, are of tiers.
FEW_TIERS = {
    f"scoring.{group}.{part}": []
    for group in ("gold", "points", "deck", "threes")
    for part in gm.Rules().to_dict()["scoring"][group]
}
SAMPLES = HERE.parent / "data" / "release-0.2"
NEW_RULES = {
    "new_actions.swap": {"title": "Swap", "supply": "one", "takes": "two", "gold": -1},
    "new_events.back": {"cards": 3, "decks": "left"},
    "new_scoring.sets": {"counts": "sets", "at": [1], "points": [1]},
    "play.last_round": 4,
}
# Under these keys, the names are those of the user's policies or settings.
NAMED = ("win_by_policy", "set", "beats", "matrix", "matrix.NAME", "mix", "against_mix")


@cache
def results():
    """One of each command that returns something, with the options that add keys."""
    goal, out_of_reach = "rounds=..30", "rounds=..2"
    learner = f"{HERE.parent / 'data' / 'trained-format-1' / 'learner.py'}:learner"
    with tempfile.TemporaryDirectory() as out:
        (log := Path(out, "simulated.csv")).write_text("players,minutes,rounds\n2,21,12\n")
        return {
            "run": gm.run(**SMALL),
            "replay": gm.replay(policies="random"),
            "report": gm.report(**SMALL, out=Path(out, "report")),
            "compare": gm.compare("target.two_players=20", goal=goal, **SMALL),
            "sweep": gm.sweep(vary="cards.twos=30,31", **SMALL),
            "tune": gm.tune(
                vary="cards.twos=30,31", goal=out_of_reach, **SMALL, out=Path(out, "tune")
            ),
            "tune (a cure)": gm.tune(
                gm.Rules().replace({"scoring.twos.points": [2, 1, 4, 5, 7]}),
                goal=["odd_prices", out_of_reach],
                vary="scoring.twos.points.tier2=1,3",
                **SMALL,
                out=Path(out, "cure"),
            ),
            "explain": gm.explain(**SMALL, out=Path(out, "explain")),
            "audit": gm.audit(gm.Rules().replace(FEW_TIERS), **SMALL),
            "tournament": gm.tournament(**SMALL | {"policies": "greedy,random"}),
            "train": gm.train(**SMALL | {"policies": learner, "against": "greedy"}),
            "playtests": gm.playtests(log, games=100, out=Path(out, "playtests")),
            "run (with playtests)": gm.run(**SMALL, playtests=log),
            "rules": gm.Rules(),
        }


def panels():
    """What only the judges' studies have. Their other keys are those of `results`."""
    options = SMALL | {"policies": "trained", "games": 20, "retrain": False}
    with tempfile.TemporaryDirectory() as out:
        tuning = gm.tune(vary="cards.twos=30", goal="rounds=..2", **options, out=out)
        cure = gm.tune(vary="cards.twos=35", goal="odd_prices", **options, out=out)
    plan = plan_from(gm.Rules(), 2, "trained", "all", 20, 0, Pace())
    with Executor() as executor:
        nudge = next(each for each in nudges_of(plan.rules, 2) if each.kind is Kind.READING)
        audited = screen(executor, replace(plan, retrain=False), [nudge])
    return {
        "compare": gm.compare("target.two_players=20", **options),
        "sweep": gm.sweep(vary="cards.twos=30", **options),
        "tune": tuning,
        "tune (a cure)": cure,
        "audit": gm.Audit(audited, None),
    }


@cache
def additions():
    """Results that have more than those of `results`. Only what they add is written down."""
    new = gm.Rules().replace(NEW_RULES)
    judged = SMALL | {"policies": "trained", "games": 20, "retrain": False}
    with tempfile.TemporaryDirectory() as out:
        review = gm.replay(saved=SAMPLES / "saved-game.json", retrain=False, out=out)
        # Drawing its page would take longer than all its games.
        with mock.patch.object(gm.Report, "_saved", lambda self, *_args, **_keywords: self):
            report = gm.report(**judged, out=Path(out, "report"))
    return {
        "run (with new rules)": gm.run(new, **SMALL, rows=("games", "rounds")),
        "run (with learning)": gm.run(**judged | {"retrain": True}),
        "replay (with learning)": gm.replay(players=2, retrain=True),
        "replay (a review)": review,
        "report (by the judges)": report,
        "compare (with new rules)": gm.compare(new, **SMALL),
        "rules (with new rules)": new,
    }


def _signature(function):
    """Without the annotations, whose text depends on the version of Python."""
    found = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values()]
    shown = [each for each in bare if each.name != "self" and not each.name.startswith("_")]
    return str(inspect.Signature(shown))


def _members(name, kind, example):
    fields = [each.name for each in dataclasses.fields(kind)] if kind is gm.policy.Policy else []
    inherited = dir(Exception) + dir(tuple)
    for member in sorted({*dir(kind if example is None else example), *fields}):
        if not member.startswith("_") and not (member in inherited and member not in vars(kind)):
            found = getattr(kind, member, None)
            yield f"{name}.{member}{_signature(found) if callable(found) else ''}"


def _parts_of_a_view():
    """What a policy reaches through its view, such as `view.left.gold` and `view.legal.all`."""
    kinds = [gm.policy.View]
    for kind in kinds:
        for name, hint in _hints(kind).items():
            for part in (hint, *typing.get_args(hint)):
                if inspect.isclass(part) and part.__module__.startswith("giramazzo."):
                    yield f"part {kind.__name__}.{name}: {', '.join(_names(part))}"
                    kinds += [part] * (part not in kinds)


def _names(kind):
    return sorted(name for name in {*dir(kind)} - {*dir(tuple)} if not name.startswith("_"))


def _hints(kind):
    fields = typing.get_type_hints(kind)
    for name in _names(kind):
        member = getattr(kind, name)
        if inspect.isfunction(function := getattr(member, "fget", member)):
            fields.setdefault(name, typing.get_type_hints(function).get("return"))
    return {name: fields[name] for name in _names(kind) if name in fields}


def python():
    made = [*results().values(), gm.explore("cards.twos", **SMALL), gm.policy.Network(1)]
    examples = {type(each): each for each in made}
    for module in map(import_module, ("giramazzo", "giramazzo.policy", "giramazzo.env")):
        for short in sorted(module.__all__):
            name, found = f"{module.__name__}.{short}", getattr(module, short)
            if not inspect.isclass(found):
                yield name + (_signature(found) if callable(found) else "")
            elif issubclass(found, Exception):
                yield f"{name}, a {found.__base__.__name__}"
            else:
                made_by_users = short in ("Rules", "Run", "Policy", "Bid", "Network")
                yield name + (_signature(found) if made_by_users else "")
                yield from _members(name, found, examples.get(found))
    yield from _parts_of_a_view()
    yield f"part playouts[]: {', '.join(_names(Outcome))}"


def tables():
    """The columns of each table and of the rows, the plots, and the environment's numbering."""
    for command, result in results().items():
        for name, table in getattr(result, "tables", {}).items():
            yield f"{command} table {name}: {', '.join(table.columns)}"
        if plots := getattr(result, "plots", None):
            yield f"{command} plots: {', '.join(plots)}"
    run = gm.run(**SMALL, rows=("games", "rounds", "auctions"))
    for name in ("game_rows", "round_rows", "auction_rows"):
        yield f"run {name}: {', '.join(getattr(run, name).columns)}"
    for name in ("game_rows", "round_rows"):
        more = getattr(additions()["run (with new rules)"], name).columns
        added = [each for each in more if each not in getattr(run, name).columns]
        yield f"run (with new rules) {name}: {', '.join(added)}"
    review = additions()["replay (a review)"]
    yield from (f"replay table {name}: {', '.join(x.columns)}" for name, x in review.tables.items())
    yield f"replay plots: {', '.join(review.plots)}"
    env = import_module("giramazzo.env").env
    game, new = env(players=2), env(players=2, rules=gm.Rules().replace(NEW_RULES))
    yield f"env observations: {', '.join(game.observation_names)}"
    numbered = [f"{n} {name}" for n, name in enumerate(game.action_names)]
    yield f"env actions: {', '.join(x for x in numbered if 'bid=' not in x or 'bid=0' in x)}"
    for name in ("observation_names", "action_names"):
        added = getattr(new, name)[len(getattr(game, name)) :]
        yield f"env (with new rules) {name}: {', '.join(added)}"
    yield f"env (with new rules) rule_titles: {new.rule_titles}"


def names():
    """The words that users' files, scripts and shells hold."""
    yield from (f"finding {each}" for each in sorted(TESTS))
    yield from (f"scorecard row {each}" for each in sorted(ROWS))
    yield f"variable {DEFAULT_VARIABLE}"
    with mock.patch.dict(os.environ, GIRAMAZZO_CACHE="named"):
        yield from ["variable GIRAMAZZO_CACHE"] * (cache_folder() == Path("named"))
    yield from (f"log column {each}, {italian}" for each, italian in LOG_COLUMNS.items())
    new = {f"{table}.NAME.{key}": x for table, own in NEW_FIELDS.items() for key, x in own.items()}
    for key, field in sorted((FIELDS | new).items()):
        yield f"setting {key}, {to_italian(key)}"
        yield from (f"setting {key}={each}, {to_italian(each)}" for each in field.choices)
    yield from (f"policy word {each}" for each in sorted({*WORDS, *NAMING, *TURN_ACTIONS, USE}))


def commands():
    group = command_group()
    for name, command in {"": group, **group.commands}.items():
        for each in sorted(command.params, key=lambda each: each.opts):
            words = each.opts if each.param_type_name == "option" else []
            line = " ".join(filter(None, ["giramazzo", name, *words, each.metavar]))
            yield from [line, f"{line} (repeatable)"][: 1 + each.multiple]
            yield from (f"giramazzo {name} {flag}" for flag in each.secondary_opts)
    yield from (f"policy {name}" for name in sorted(installed()))


def _keys(data, path):
    """E is an estimate, and FIGURES many. RUN and RULES are what `run` and `rules` print."""
    if isinstance(data, list) and data:
        return {key for each in data for key in _keys(each, f"{path}[]")}
    if not isinstance(data, dict) or not data:
        return {path}
    if data.keys() == {"mean", "low", "high"}:
        return {f"{path} E"}
    if path.endswith((".played", ".better")):  # A move has only those of its keys that are not 0.
        return {f"{path}.{key}" for key in {*data, *Answer._fields}}
    for whole in ("run", "rules"):
        if " " in path.strip() and data.keys() - NEW_FIELDS.keys() == _top_keys(whole):
            return {f"{path} {whole.upper()}"}
    if ".panel[]" in path and {"rounds", "seat_gap"} < data.keys():
        return {f"{path} FIGURES"}
    named = path.endswith(tuple(f".{each}" for each in NAMED))
    inner = (_keys(value, f"{path}.{'NAME' if named else key}") for key, value in data.items())
    return set().union(*inner)


@cache
def _top_keys(command):
    return results()[command].to_dict().keys()


def json_keys():
    judged = panels()
    for command, result in results().items():
        keys = _keys(result.to_dict(), f"{command} ")
        if command in judged:
            # Which lists of names are empty depends on the judges' weights.
            more = _keys(judged[command].to_dict(), f"{command} ")
            keys |= {key.removesuffix("[]") for key in more if ".panel[]" in key}
        # A list that is empty in one place and filled in another counts once.
        yield from sorted(key for key in keys if not any(k.startswith(f"{key}[") for k in keys))
    for name, result in additions().items():
        command = name.split()[0]
        usual = _keys(results()[command].to_dict(), f"{command} ")
        added = _keys(result.to_dict(), f"{command} ") - usual
        # Which findings the judges make depends on their weights.
        steady = (key for key in added if command != "report" or ".panel[]" in key)
        yield from sorted(name + key.removeprefix(command) for key in steady)


def seeded_runs():
    """Means alone: they are ratios of whole numbers, so no library can move a digit."""
    others = {f"readings.{name}": each.other for name, each in READINGS.items()}
    for players, policies, changes in (
        (4, "random", {}),
        (4, "greedy", {}),
        (3, "greedy+noise=0.2,random,greedy+without=sell_hand", {}),
        (3, "greedy,random", others),
        *((players, "trained_v1", {}) for players in (2, 3, 4)),
    ):
        rules = gm.Rules().replace(changes)
        run = gm.run(rules, players=players, policies=policies, games=3000, seed=7).to_dict()
        yield f"{players} players: {policies}" + ", with every other reading" * bool(changes)
        for figure in (
            *("rounds", "win_by_seat", "points_by_seat", "gold_by_seat"),
            *("endings.target", "actions.sell_hand", "thresholds.threes"),
        ):
            found = reduce(dict.get, figure.split("."), run)
            means = [each["mean"] for each in (found if isinstance(found, list) else [found])]
            yield f"  {figure} {json.dumps(means)}"


def seeded_replay():
    short = gm.Rules().replace({"target.three_players": 10})
    return str(gm.replay(short, game=7, players=3, policies="greedy,random", seed=7)).splitlines()


PROMISES = {
    each.__name__: each
    for each in (python, commands, json_keys, tables, names, seeded_runs, seeded_replay)
}


def text_of(name):
    return "".join(f"{line}\n" for line in PROMISES[name]())


if __name__ == "__main__":
    for name in PROMISES:
        (HERE / f"{name}.txt").write_text(text_of(name), encoding="utf-8", newline="\n")
