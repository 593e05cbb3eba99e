"""What the page calls the line-ups: by their skill, where that is known."""

from collections.abc import Iterable, Mapping, Sequence

from giramazzo.presentation.plots.style import Look, looks_for
from giramazzo.presentation.text.names import players_name
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.skill_levels import Level, level_of, level_typed
from giramazzo.studies.report.line_ups import Entrant
from giramazzo.studies.report.survey import Played, Survey
from giramazzo.translation import _

# By line-up, without a panel's single judges, which are only in the CSV tables.
# A look's own name is the label for legends and tables.
Looks = Mapping[str, Look]


def _level_name(level: Level) -> str:
    """A label that stands alone, never a part of a sentence."""
    return {
        Level.GOOD: _("good players"),
        Level.CARELESS: _("careless players"),
        Level.SIMPLE: _("simple players"),
        Level.WEAK: _("weak players"),
    }[level]


def given_name(matchup: Matchup) -> str:
    """A panel goes by its first judge, whom the user named."""
    return matchup.heard[0].name if isinstance(matchup, Played) else matchup.name


def line_up_label(matchup: Matchup) -> str:
    level = level_of(matchup)
    return given_name(matchup) if level in (Level.UNKNOWN, Level.UNTAUGHT) else _level_name(level)


def player_label(player: Entrant) -> str:
    level = level_typed(player.typed, player.contestant.noise)
    return player.name if level is Level.UNKNOWN else _level_name(level)


def line_up_labels(matchups: Iterable[Matchup]) -> list[str]:
    return list(dict.fromkeys(map(line_up_label, matchups)))


def heading(matchup: Matchup) -> str:
    """Says whom a plot's title speaks of, since the plot may show the other line-ups too."""
    return f"{players_name(matchup.players)} · {line_up_label(matchup)}"


def _label(matchup: Matchup, before: Sequence[Matchup]) -> str:
    is_new = line_up_label(matchup) not in line_up_labels(before)
    return line_up_label(matchup) if is_new else matchup.name


def looks_of(survey: Survey) -> Looks:
    line_ups = list({each.name: each for each in survey.matchups}.values())
    labels = {each.name: _label(each, line_ups[:place]) for place, each in enumerate(line_ups)}
    return {name: look._replace(name=labels[name]) for name, look in looks_for(labels).items()}
