"""Fits the league's logo into each cell that asks for it."""

from io import BytesIO

from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor
from openpyxl.drawing.xdr import XDRPositiveSize2D

from owxl.xlsx.forms.placeholders import asks_for
from owxl.xlsx.forms.template_sheet import TemplateSheet, text_of

_EMU = 12_700  # The unit of drawings, of which a point has this many.
_INSET = 3


def place_logo(sheet: TemplateSheet, logo: bytes) -> None:
    for cell in sheet.filled():
        if not asks_for(text_of(cell), "paper.logo"):
            continue
        image = Image(BytesIO(logo))
        width, height = sheet.size(sheet.extent(cell.row, cell.column))
        scale = max(0.01, min((width - 2 * _INSET) / image.width, (height - 2 * _INSET) / image.height))
        across, down = round(image.width * scale * _EMU), round(image.height * scale * _EMU)
        # An offset must stay within its own cell, so the middle is found cell by cell.
        column, left = cell.column, (width - across / _EMU) / 2
        row, top = cell.row, (height - down / _EMU) / 2
        while left > (step := sheet.width(column)):
            column, left = column + 1, left - step
        while top > (step := sheet.height(row)):
            row, top = row + 1, top - step
        corner = AnchorMarker(column - 1, round(left * _EMU), row - 1, round(top * _EMU))
        image.anchor = OneCellAnchor(corner, XDRPositiveSize2D(across, down))
        sheet.worksheet.add_image(image)
