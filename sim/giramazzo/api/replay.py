"""`replay`: what happened in one game, and what decided it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import PureWindowsPath
from typing import Any, Unpack

from giramazzo.api.common import option_checks
from giramazzo.api.common.default_folder import default_folder, plain_name
from giramazzo.api.common.option_declarations import (
    DEFAULT_POLICY,
    FIRST_GAME,
    ReplayOptions,
    RulesGiven,
    Untyped,
)
from giramazzo.api.common.signatures import public
from giramazzo.api.common.table_learning import (
    after_learning,
    scenario_from,
    seats_a_learner,
    will_learn,
)
from giramazzo.api.replay_result import Replay as Replay, ReviewedReplay
from giramazzo.errors import InputError
from giramazzo.invocation import ON_COMMAND_LINE, for_caller
from giramazzo.kernel.trace import Moment
from giramazzo.policy.line_up import line_up
from giramazzo.presentation import play
from giramazzo.presentation.narration import narrate
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.command_line import command_line
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.interactive.saved_games import SavedGame, read_game, to_review, wind_to
from giramazzo.runner.interactive.stepped_game import SteppedGame, made_in
from giramazzo.runner.scenario import Scenario
from giramazzo.runner.storage.study_folder import Question, StudyFolder
from giramazzo.runner.trace_game import trace_game
from giramazzo.settings.text_files import path_from
from giramazzo.studies.review.game_review import review_of
from giramazzo.studies.train.judges import knows
from giramazzo.translation import _, language
from giramazzo.version import __version__


def _judges_of(scenario: Scenario) -> Scenario:
    return replace(scenario, line_up=line_up(DEFAULT_POLICY, scenario.players))


def _told(
    scenario: Scenario, which: Mapping[str, Any], moments: Sequence[Moment], story: Iterable[Line]
) -> dict[str, Any]:
    last = moments[-1]
    return {
        "version": __version__,
        "rules": scenario.rules.to_dict(),
        "players": scenario.players,
        **which,
        "rounds": last["round"],
        "ending": last.get("ending"),
        "winners": [seat + 1 for seat in last.get("winners", ())],
        "points_by_seat": [seat["points"] for seat in last["state"]["seats"]],
        "gold_by_seat": [seat["gold"] for seat in last["state"]["seats"]],
        "lines": [asdict(line) for line in story],
    }


def _reviewed(
    told: dict[str, Any], game: SteppedGame, reader: int | None, retrain: bool, command: str = ""
) -> ReviewedReplay:
    """`game` has the judges in its seats."""
    with Executor() as executor:
        judges, learning = (
            after_learning(executor, game.scenario) if retrain else (game.scenario, {})
        )
    with Executor() as executor:
        review = review_of(executor, judges, game, reader)
    return ReviewedReplay(told | learning, review, retrain or knows(judges), command)


def _command(scenario: Scenario, game: int, seed: int, options: ReplayOptions) -> str:
    """That tells the same game. A `Policy` object cannot be typed."""
    policies, retrain = options["policies"], options["retrain"]
    given = policies if isinstance(policies, list | tuple) else [policies]
    names = [each for each in given if isinstance(each, str)]
    if len(names) < len(given):
        return ""
    typed: list[tuple[str, object]] = [("players", scenario.players), ("policies", ",".join(names))]
    typed += [("seating", options["seating"]), ("game", game), ("seed", seed)]
    if retrain is not None and seats_a_learner(scenario):
        typed.append(("retrain" if retrain else "no-retrain", True))
    return command_line("replay", scenario.rules, typed)


def _simulated(rules: RulesGiven, game: int | str, options: ReplayOptions) -> Replay:
    game = option_checks.whole_number("--game", game, 1, option_checks.MOST_GAMES)
    seed = option_checks.seed_from(options["seed"])
    scenario = scenario_from(option_checks.rules_from(rules), options)
    folder = None if options["out"] is None else StudyFolder(options["out"], "replay")
    # Those who review a game can learn its rules, whoever played it.
    retrain = will_learn(options["retrain"], _judges_of(scenario) if folder else scenario)
    command = _command(scenario, game, seed, options) if folder else ""
    learns = retrain and seats_a_learner(scenario)
    with Executor(threads=None if learns else 1, games=1) as executor:
        scenario, learning = after_learning(executor, scenario) if learns else (scenario, {})
        seated, moments = trace_game(executor, scenario, seed, game)
    names = [scenario.line_up.contestants[contestant].name for contestant in seated]
    which = {"policies": scenario.line_up.names, "seating": str(options["seating"])}
    which_game = {**which, "seed": seed, "game": game, "policy_by_seat": names}
    story = narrate(scenario.settings, names, moments)
    told = _told(scenario, which_game, moments, story) | learning
    if folder is None:
        return Replay(told)
    with closing(SteppedGame(_judges_of(scenario), traced=True)) as again:
        again.start(seed, game, made_in(moments, scenario.catalogue))
        return _reviewed(told, again, None, retrain, command)._saved(folder)


def _check_agrees(saved: SavedGame, given: Mapping[str, Any]) -> None:
    agrees: dict[str, Callable[[Any], bool]] = {
        "rules": lambda rules: option_checks.rules_from(rules) == saved.rules,
        "game": lambda game: str(game) == "1",
        "players": lambda players: option_checks.players_from(players) == saved.players,
        "policies": lambda _policies: False,
        "seating": lambda seating: seating == "fixed",
        "seed": lambda seed: option_checks.seed_from(seed) == saved.seed,
    }
    for option, check in agrees.items():
        if not isinstance(given[option], Untyped | None) and not check(given[option]):
            message = _(
                "A saved game has its own rules, players and luck, so it is reviewed as it was "
                "played. Leave out {option}, or leave out --saved."
            )
            flags = f"--{option}" + " / --set" * (option == "rules" and ON_COMMAND_LINE.get())
            raise InputError(for_caller(message).format(option=for_caller(flags)))


def _names_in(saved: SavedGame) -> list[str]:
    """Only shown, and never looked up: a stranger's game may name any Python file."""
    names = [PureWindowsPath(each or "").name[:60] or "?" for each in saved.policies]
    return [*names[: saved.seat], _("you"), *names[saved.seat :]]


def _of_saved(rules: RulesGiven, game: int | str, options: ReplayOptions) -> Replay:
    refusal = _("--saved must be a file's name, such as my-game.json, not {value}.")
    path, out = path_from(options["saved"], for_caller(refusal)), options["out"]
    saved = read_game(path, to_review())
    _check_agrees(saved, {**options, "rules": rules, "game": game})
    usual = f"review-{plain_name(path.stem) or 'game'}"
    folder = default_folder(usual, "replay") if out is None else StudyFolder(out, "replay")
    judges = Scenario(saved.rules, line_up(DEFAULT_POLICY, saved.players))
    retrain = option_checks.retrain_from(options["retrain"])
    retrain = (saved.retrain or will_learn(None, judges)) if retrain is None else retrain
    with closing(SteppedGame(judges, traced=True)) as again:
        wind_to(again, saved, path, to_review())
        names, listener = _names_in(saved), saved.seat if again.decision else None
        which = {"policies": names, "seating": "fixed", "seed": saved.seed, "game": 1}
        which |= {"seat": saved.seat + 1, "policy_by_seat": names}
        told = _told(judges, which, again.moments(), play.story(again, names, listener, 0))
        question = Question(digest_of([told, retrain]), f"{len(saved.made)}-moves-{language()}")
        return _reviewed(told, again, saved.seat, retrain)._saved(folder, question=question)


@public
def replay(
    rules: RulesGiven = None, *, game: int | str = FIRST_GAME, **options: Unpack[ReplayOptions]
) -> Replay:
    """Tell game number `game`, counted from 1, of the run that has the same options.

    With `out`, review it on a page in that folder. With `saved`, review that game of `play`
    instead, by default in a folder in reports/.
    """
    return (_simulated if options["saved"] is None else _of_saved)(rules, game, options)
