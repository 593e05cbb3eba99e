"""The report as text: its first screen, and then each finding in full."""

from collections.abc import Iterator

from giramazzo.presentation.report.page import ReportPage
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.translation import _


def opening_blocks(page: ReportPage) -> Iterator[Block]:
    yield from (Line(page.subject, "heading"), Line(page.summary))
    yield from page.first_screen.blocks()


def report_blocks(page: ReportPage) -> Iterator[Block]:
    yield from opening_blocks(page)
    if page.findings:
        yield Line(_("The faults in detail"), "subheading")
    for finding in page.findings:
        yield Line(finding.headline)
        yield from (Line(each, "detail") for each in finding.details)
        yield Line(" · ".join(finding.scope), "detail")
        yield Line(_("Idea: {text}").format(text=finding.remedy), "detail")
        yield Line(_("To cure only this: {option}").format(option=finding.as_goal), "detail")
    if page.depends:
        yield Line(_("What depends on how people play"), "subheading")
    for finding in page.depends:
        yield Line(finding.headline)
        yield from (Line(each, "detail") for each in finding.details)
    if page.strengths:
        yield Line(_("What looks healthy"), "subheading")
        yield from (Line(f"{each.headline} ({each.scope[0]})") for each in page.strengths)
    if page.not_judged:
        yield Line(_("What cannot be judged"), "subheading")
        yield from map(Line, page.not_judged)
    yield Line(_("How far to trust it"), "subheading")
    yield from map(Line, page.cautions)
    # In a terminal the top has scrolled away by now.
    if page.findings:
        yield from page.first_screen.cure_blocks(_("A reminder"))
