"""A command's pace: assumed, typed, or measured in a log of real games."""

from dataclasses import replace

from giramazzo.api.common import option_checks
from giramazzo.api.common.option_declarations import RunOptions, StudyOptions, Untyped
from giramazzo.errors import InputError
from giramazzo.invocation import for_caller
from giramazzo.presentation.text.command_line import typed_path
from giramazzo.runner.execution.executor import Executor
from giramazzo.settings import Rules
from giramazzo.settings.error_wording import warn
from giramazzo.settings.playtest_log.reader import Log, read_log
from giramazzo.settings.rules import fingerprint
from giramazzo.stats.table_pace import Pace
from giramazzo.translation import _


def _unnamed_version(log: Log, rules: Rules) -> list[str]:
    """Games without a version are taken for the rules in force, which may not have been played."""
    from giramazzo.studies.playtests.timing import turns_in

    unnamed = (each for each in log.games if each.minutes and not each.version)
    matters = fingerprint(rules) != fingerprint(Rules()) and any(
        not each.rounds or turns_in(each) != Rules()["play.laps"] * each.players for each in unnamed
    )
    sentence = _(
        "Games with no version are taken to have been played by the rules in force, and the pace "
        "depends on that. If they were not, fill in their version."
    )
    return [sentence] * matters


def pace_for(rules: Rules, options: RunOptions | StudyOptions) -> Pace:
    seconds = options["seconds_per_turn"], options["seconds_per_scoring"]
    if options["playtests"] is None:
        return option_checks.pace_from(*seconds)
    if not all(isinstance(each, Untyped) for each in seconds):
        message = _(
            "--playtests measures the pace, so it cannot go with --seconds-per-turn or "
            "--seconds-per-scoring. Give one or the other."
        )
        raise InputError(for_caller(message))
    # These bring pyarrow, for which no other run has to wait.
    from giramazzo.presentation.playtests.pace import far_sentences, unusable_sentences
    from giramazzo.studies.playtests.timing import timing_of

    log = read_log(options["playtests"], rules)
    may_learn = option_checks.retrain_from(options["retrain"]) is not False
    threads = option_checks.threads_from(options["threads"])
    with Executor(threads) as executor:
        timing = timing_of(executor, log.games, may_learn)
    said = [*log.unread, *unusable_sentences(timing), *far_sentences(timing)]
    for sentence in (*said, *_unnamed_version(log, rules)):
        warn(f"{log.path}: {sentence}")
    if timing.fit is None:
        message = _(
            "{path}: No game in this log has minutes that give a pace. Time a game, or leave out "
            "--playtests."
        )
        raise InputError(for_caller(message).format(path=log.path))
    return replace(timing.fit.pace, log=typed_path(log.path))
