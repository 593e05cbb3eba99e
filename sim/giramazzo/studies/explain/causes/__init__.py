"""Why the report's faults are there, and whether spoiling and stalling pay: all by experiment."""

from collections.abc import Sequence
from dataclasses import dataclass

from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.explain.causes.conduct import Conduct, conduct_of
from giramazzo.studies.explain.causes.inquiry import Inquiry, inquiries_of
from giramazzo.studies.explain.causes.seat_edge import SeatEdge, seat_edge_of
from giramazzo.studies.report.findings.registry import findings_of
from giramazzo.studies.report.survey import Survey


@dataclass(frozen=True)
class Causes:
    # One for each fault and number of players, the worst fault first.
    inquiries: Sequence[Inquiry]
    # By number of players: where a seat is favoured, and where games finish.
    edges: dict[int, SeatEdge]
    conduct: dict[int, Conduct]


def causes_of(executor: Executor, survey: Survey) -> Causes:
    faults = [each for each in findings_of(survey) if each.is_fault]
    inquiries = inquiries_of(executor, survey, faults)
    uneven = (each.shown_by for each in inquiries if each.fault.id == "seat_favoured")
    return Causes(
        inquiries,
        {each.players: seat_edge_of(executor, survey, each) for each in uneven},
        {
            x.players: conduct_of(executor, survey, x)
            for x in survey.witnesses
            if not x.is_cut_short
        },
    )
