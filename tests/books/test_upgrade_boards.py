"""`owxl upgrade` of a force whose game-night sheets are in use, after edits in real Calc."""

from pathlib import Path

from owxl.xlsx.reader import read_book
from tests.books.upgrades import upgraded, values
from tests.support.books import write


def edited_in_calc(libreoffice, edit):
    with libreoffice.open(write(Path("old.xlsx"), "force", {})) as opened:
        edit(opened)
        return opened.save()


def test_own_cells_and_formulas_stay_in_their_rows_when_rows_were_inserted(owxl, libreoffice):
    def edit(opened):
        opened.type("After game", {"C9": "Flea", "Z9": "Rusty", "C10": "Wasp", "D10": "=2*3", "Z10": "Shiny"})
        for _ in range(3):
            opened.insert_row("After game", 11)
        opened.type("After game", {"C13": "Locust", "D13": "=3*4", "Z13": "Blue"})

    new, said = upgraded(owxl, edited_in_calc(libreoffice, edit))
    cells = values(new, formulas=True)["After game"]
    assert [[cells.get(f"{column}{row}") for column in "CDZ"] for row in (9, 10, 13)] == [
        ["Flea", None, "Rusty"],
        ["Wasp", "=2*3", "Shiny"],
        ["Locust", "=3*4", "Blue"],
    ]
    assert said == []


def test_a_row_typed_below_the_prepared_ones_is_taken_in(owxl, libreoffice):
    Path("low.xlsx").write_bytes(
        old := edited_in_calc(libreoffice, lambda opened: opened.type("After game", {"C40": "Wasp"}))
    )
    assert "below the prepared rows" in str(read_book(Path("low.xlsx")).report().problems)
    new, said = upgraded(owxl, old)
    Path("new.xlsx").write_bytes(new)
    book = read_book(Path("new.xlsx"))
    assert "below the prepared rows" not in str(book.report().problems)
    assert (book.contents()["Today's units"][-1], said) == ({"unit": "Wasp"}, [])
