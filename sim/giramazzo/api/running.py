"""`run`: what happens in many games of one matchup."""

from giramazzo.api import options
from giramazzo.api.languages import in_lang
from giramazzo.api.run_result import Run
from giramazzo.policy.line_up import Policies, line_up
from giramazzo.presentation.language import _, marked, percent
from giramazzo.runner.crew import Crew
from giramazzo.runner.measuring import Measurement, measure
from giramazzo.runner.version import Version
from giramazzo.stats.figures import Pace


def pace_from(seconds_per_turn: float | str, seconds_per_scoring: float | str) -> Pace:
    return Pace(
        options.fraction("seconds_per_turn", seconds_per_turn, 0, 3600),
        options.fraction("seconds_per_scoring", seconds_per_scoring, 0, 3600),
    )


def precision_missed(measured: Measurement, precision: float | str | None) -> str | None:
    """A line for the user if unfinished games left a win share less precise than was asked."""
    if precision is None:
        return None
    asked = options.precision_from(precision)
    wins = [each for path, each in measured.estimates.items() if path[0] == "win_by_seat"]
    widest = max(1.0 if each.high is None else (each.high - (each.low or 0)) / 2 for each in wins)
    unfinished = measured.estimates["endings", "unfinished"].mean
    if widest <= asked or not unfinished:
        return None
    sentence = _(
        "{share} of the games were unfinished, so win shares are known only within ±{widest}, "
        "where ±{asked} was asked. Play more games, or raise play.max_rounds."
    )
    if unfinished == 1:
        sentence = _(
            "{share} of the games were unfinished, so win shares are not known, "
            "where ±{asked} was asked. Play more games, or raise play.max_rounds."
        )
    return sentence.format(
        share=percent(unfinished, 1), widest=marked(f"{widest:.2g}"), asked=marked(f"{asked:g}")
    )


@in_lang
def run(
    rules: options.RulesGiven = None,
    *,
    players: int | str = 4,
    policies: Policies = options.DEFAULT_POLICY,
    seating: str = "all",
    games: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    seconds_per_turn: float | str = Pace.turn,
    seconds_per_scoring: float | str = Pace.scoring,
    lang: str = "en",
) -> Run:
    """Play one matchup, a million times unless told otherwise, and estimate every figure."""
    count = options.games_from(games, precision, 1_000_000)
    seed, threads = options.seed_from(seed), options.threads_from(threads)
    version = Version(
        options.rules_from(rules),
        line_up(policies, options.players_from(players), seating),
        pace=pace_from(seconds_per_turn, seconds_per_scoring),
    )
    with Crew(threads, count) as crew:
        (measured,) = measure(crew, [version], count, seed)
        if line := precision_missed(measured, precision):
            crew.progress.say(line)
    return Run(measured.to_dict())
