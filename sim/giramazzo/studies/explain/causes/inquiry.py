"""One fault's causes: every suspect is switched off in turn, and the likeliest go to a trial."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.differences import unpaired_difference
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.catalogues import rewards_of
from giramazzo.studies.common.effects import ROUNDS
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.seeds import fresh_seed
from giramazzo.studies.common.verdicts import Verdict, is_cut_short, judge
from giramazzo.studies.explain.causes.practice import Variant, as_they_are, practised
from giramazzo.studies.explain.causes.suspects import Kind, Suspect, suspects_of
from giramazzo.studies.report.experiment_figures import measure_probed, real_choices
from giramazzo.studies.report.experiments.neighbours import Ring
from giramazzo.studies.report.findings.finding import Finding
from giramazzo.studies.report.findings.needs import FEWEST_ROUNDS
from giramazzo.studies.report.findings.registry import key_of
from giramazzo.studies.report.findings.skill import FEWEST_CHOICES
from giramazzo.studies.report.line_ups import wins_of
from giramazzo.studies.report.remedies import Aim, Cure, probed_cure
from giramazzo.studies.report.shared_games import knock_out, measure_shared
from giramazzo.studies.report.survey import Survey, Surveyed
from giramazzo.studies.train.settling import Drill

# A cause accounts for at least the first part of a fault. With the second, it is the whole cause.
LEAST_PART, NEARLY_ALL = 0.25, 0.8
# A game that is this many times as long, or as short, is another game.
ANOTHER_LENGTH = 1.5
# Shares of a matchup's games: for each suspect, and for each one on trial.
_SIFTING, _TRYING = 0.05, 0.24
# How many go to a trial: for the worst fault, and for each other.
_FOR_THE_WORST, _FOR_OTHERS = 5, 2
_MAY_SHORTEN = ("too_long", "unfinished_games", "unlike_lengths", "slow_start")
_MAY_LENGTHEN = ("too_short", "unlike_lengths")
_OF_SCORING = ("too_short", "twos_not_viable", "threes_not_viable", "box_short_of_points")


@dataclass(frozen=True)
class Trial:
    """The same deals with a suspect and without it."""

    suspect: Suspect
    fault: str
    aim: Aim
    before: Measurement
    after: Measurement
    have_learnt: bool = False

    @property
    def sides(self) -> tuple[Measurement, Measurement]:
        return self.before, self.after

    @cached_property
    def gone(self) -> Estimate:
        """The part of the figure's way to its range. It is over 1 if the figure goes further."""
        aim, change = self.aim, self.after.differences[self.aim.figure]
        way = -1 if (self.before.estimates[aim.figure].mean or 0) > aim.high else 1
        if not (miss := aim.miss(self.before)):
            return Estimate()
        return linear(change if self.have_learnt else knock_out(change), way / miss)

    @property
    def is_another_game(self) -> bool:
        """A fault that goes with the game itself has not been explained."""
        if is_cut_short(self.after):
            return not is_cut_short(self.before)
        if self.suspect.is_own:
            return False
        before, after = (each.estimates[ROUNDS].mean or 0 for each in self.sides)
        if after > before:
            return after > ANOTHER_LENGTH * before and self.fault not in _MAY_LENGTHEN
        is_shorter = ANOTHER_LENGTH * after < before and self.fault not in _MAY_SHORTEN
        return is_shorter or after < FEWEST_ROUNDS <= before

    @property
    def helps(self) -> bool:
        """On average, and without turning the fault into its opposite."""
        is_nearer = self.aim.miss(self.after) < self.aim.miss(self.before)
        return (self.gone.mean or 0) >= LEAST_PART and (is_nearer or self.suspect.is_own)

    @property
    def is_likely(self) -> bool:
        return self.helps and not self.is_another_game


@dataclass(frozen=True)
class Inquiry:
    fault: Finding
    # The first line-up that shows it with this number of players.
    shown_by: Surveyed
    # Every suspect, with players who have not learnt its game. Empty if no figure shows the fault.
    sifted: Sequence[Trial] = ()
    # The likeliest again, on fresh deals, and after this many games of learning.
    trials: Sequence[Trial] = ()
    learnt: int = 0

    @property
    def players(self) -> int:
        return self.shown_by.players

    @property
    def causes(self) -> list[Trial]:
        """The largest first. Its interval allows for the number of trials."""
        likely = sorted((x for x in self.trials if x.is_likely), key=_rank)
        verdicts = (judge(x.gone, LEAST_PART, x.after.games, len(self.trials)) for x in likely)
        return [
            x for x, verdict in zip(likely, verdicts, strict=True) if verdict is Verdict.MATTERS
        ]

    @property
    def doubtful(self) -> list[Trial]:
        named = [each.suspect for each in self.causes]
        return [each for each in self.trials if each.is_likely and each.suspect not in named]


def _rank(trial: Trial) -> tuple[bool, float]:
    """The designer's own changes first, unless luck may have put them there."""
    return not (trial.suspect.is_own and (trial.gone.low or 0) > 0), -(trial.gone.mean or 0)


def _gap_between(
    places: Sequence[int], executor: Executor, scenario: Scenario, games: int, seed: int
) -> Estimate:
    executor.progress.expect(games)
    wins, table = measure(executor, [scenario], games, seed)[0].estimates, Matchup("", scenario)
    return unpaired_difference(*(wins[wins_of(table, place)] for place in places))


def _neighbours_cure(ring: Ring) -> Cure:
    """The best place's wins less the worst's. Either alone would also move with the judge's."""
    names = [each.name for each in ring.games.scenario.line_up.contestants]
    worst, *_between, best = sorted(ring.places, key=lambda place: ring.wins(place).mean or 0)
    places = [names.index(str(ring.places[each][1])) for each in (worst, best)]
    return probed_cure([ring.games], partial(_gap_between, places), (-1, 0), ())


def _aims(fault: Finding, shown_by: Surveyed) -> list[Aim]:
    """Those of its remedy, where they measure the fault itself. They are for one table."""
    if fault.id == "seat_favoured":
        # The gap would stay if the advantage only moved to another seat.
        return [
            Aim(shown_by, ("win_by_seat", shown_by.seats_by_wins[0]), high=1 / shown_by.players)
        ]
    cure = fault.cure
    if fault.id == "few_choices":
        cure = probed_cure([shown_by], real_choices, (FEWEST_CHOICES, 1), ())
    elif fault.id == "neighbour_matters":
        cure = _neighbours_cure(
            next(
                x
                for x in fault.evidence
                if x.name == shown_by.name and x.players == shown_by.players
            )
        )
    own = [each for each in (cure.aims if cure else ()) if each.matchup.players == shown_by.players]
    return [each for each in own if each.matchup is own[0].matchup]


def _is_circular(fault: Finding, suspect: Suspect, table: Matchup) -> bool:
    """Whether the fault would go by definition, as a long game does if nobody may score."""
    if suspect.kind is Kind.ACTION and suspect.subject in key_of(fault.id)[1]:
        return True
    if suspect.is_own:
        return False
    ways_to_score = [(Kind.GROUP, each.name) for each in rewards_of(table.catalogue)]
    ways_to_score += [(Kind.ACTION, x.name) for x in table.catalogue.actions if x.takes > 1]
    is_about_scoring = fault.id in _OF_SCORING and (suspect.kind, suspect.subject) in ways_to_score
    # Any price stops being odd once the rules that it is compared with are gone.
    return is_about_scoring or fault.id == "odd_prices"


def _trials(
    fault: Finding, aim: Aim, suspects: Sequence[Suspect], games: Sequence[Measurement]
) -> Iterator[Trial]:
    """Without those under which the figure no longer exists."""
    before, *others = games
    for suspect, after in zip(suspects, others, strict=True):
        if aim.figure in after.differences and after.differences[aim.figure].mean is not None:
            yield Trial(suspect, fault.id, aim, before, after)


def _likeliest(sifted: Sequence[Trial]) -> list[Suspect]:
    """Where a change of the designer's accounts for a fault, the rulebook's own rules are not
    blamed with it. All his changes together count only if they explain more than any one."""
    likely = sorted((each for each in sifted if each.is_likely), key=_rank)
    own = {x.suspect: min(x.gone.mean or 0, 1) for x in likely if x.suspect.is_own}
    sure = (x.suspect for x in likely if (x.gone.low or 0) >= LEAST_PART)
    is_his = any(own.get(each, 0) >= NEARLY_ALL for each in sure)
    best = max((part for x, part in own.items() if x.kind is not Kind.CHANGES), default=0)
    return [
        suspect
        for suspect in (each.suspect for each in likely)
        if suspect.is_own or not is_his
        if suspect.kind is not Kind.CHANGES or own[suspect] >= best + LEAST_PART
    ]


class _Inquirer:
    def __init__(self, executor: Executor, survey: Survey) -> None:
        self._executor, self._survey = executor, survey
        self._suspects = {each.players: suspects_of(each.scenario) for each in survey.witnesses}
        # Faults that are read from the same table share its games.
        self._siftings: dict[tuple[int, str], list[Measurement]] = {}

    def _variants(self, suspects: Sequence[Suspect]) -> list[Variant]:
        others = (Variant(each.rules, each.intervention) for each in suspects)
        return [Variant(self._survey.plan.rules), *others]

    def _sifting(self, fault: Finding, aim: Aim) -> list[Measurement]:
        """By the first judge alone."""
        table, survey = aim.matchup, self._survey
        is_surveyed = any(table is each for each in survey.matchups)
        if (key := (table.players, table.name if is_surveyed else fault.id)) not in self._siftings:
            first = as_they_are(table.cast, self._variants(self._suspects[table.players])).tables[0]
            row, games = [each.scenario for each in first], survey.sample(_SIFTING)
            found = measure_shared(self._executor, [row], games, survey.plan.seed, measure_probed)
            self._siftings[key] = found
        return self._siftings[key]

    def _tried(self, inquiry: Inquiry, aim: Aim, suspects: Sequence[Suspect]) -> Inquiry:
        executor, plan, variants = self._executor, self._survey.plan, self._variants(suspects)
        tables, learnt = practised(executor, plan, aim.matchup.cast, variants, Drill(1))
        rows, games = [[x.scenario for x in row] for row in tables], self._survey.sample(_TRYING)
        found = measure_shared(executor, rows, games, fresh_seed(plan.seed), measure_probed)
        trials = _trials(inquiry.fault, aim, suspects, found)
        return replace(
            inquiry, trials=[replace(x, have_learnt=learnt > 0) for x in trials], learnt=learnt
        )

    def inquiry(self, fault: Finding, players: int, most: int) -> Inquiry:
        names = [each.name for each in fault.holds if each.players == players]
        tables = self._survey.by_players()[players]
        found = Inquiry(fault, next((x for x in tables if x.name in names), tables[0]))
        if not (aims := _aims(fault, found.shown_by)):
            return found
        games = self._sifting(fault, aims[0])
        aim = max(aims, key=lambda each: each.miss(games[0]))
        if not aim.miss(games[0]):
            return found
        every = _trials(fault, aim, self._suspects[players], games)
        sifted = [x for x in every if not _is_circular(fault, x.suspect, aim.matchup)]
        found, suspects = replace(found, sifted=sifted), _likeliest(sifted)[:most]
        return self._tried(found, aim, suspects) if suspects else found


def inquiries_of(executor: Executor, survey: Survey, faults: Sequence[Finding]) -> list[Inquiry]:
    inquirer = _Inquirer(executor, survey)
    return [
        inquirer.inquiry(fault, players, _FOR_OTHERS if place else _FOR_THE_WORST)
        for place, fault in enumerate(faults)
        for players in fault.players
    ]
