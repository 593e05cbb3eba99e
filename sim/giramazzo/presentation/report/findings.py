"""The report's tests. Each looks at the survey, and gives a fault, a healthy sign or nothing."""

from giramazzo.presentation.report import seats
from giramazzo.presentation.report.found import Found, Test
from giramazzo.studies.survey import Survey

# Among findings of one severity, the page keeps this order.
TESTS: tuple[Test, ...] = (seats.seat_favoured,)


def findings_of(survey: Survey) -> list[Found]:
    """Worst first, and the healthy ones last."""
    found = [finding for test in TESTS if (finding := test(survey))]
    return sorted(found, key=lambda finding: -finding.severity)
