"""The sheets of a league workbook."""

from owxl.records.layout import Kind, Listing
from owxl.records.league.inputs import DETAILS, ENTRANTS, FIXTURES, STANDINGS_SHEET
from owxl.records.league.replay import replay
from owxl.records.league.report import LeagueReport

KIND = Kind(
    name="league",
    title="League office",
    sheets=(
        DETAILS,
        ENTRANTS,
        FIXTURES,
        STANDINGS_SHEET,
        Listing("Played", "Who has met whom, by the Games sheet.", "forces", rows=60),
    ),
    report=LeagueReport,
    replay=replay,
    headline=("forces", "games"),
)
