"""The LibreOffice Basic modules that give each cell function its plain name in Calc, and reach the worker."""

from owxl.cells import Signature
from owxl.cells.registry import EXPLAIN, WORKBOOK
from owxl.hosts import basic_menu

NAMES = ("owxl", "owxl_ranges", basic_menu.NAME)
ON_LOAD = "vnd.sun.star.script:Standard.owxl.owxlOnLoad?language=Basic&location=application"
_NOTICE = (
    "' Written by owxl setup libreoffice, which replaces this module. Keep your own macros in another.\n"
)
_WORKER = '''\
Option Compatible
Option Explicit

Global owxlRemote As Object, owxlBridges As Object, owxlPipe As String, owxlFailedAt As Date

' The worker, which is started if none is running. For ten seconds after a failed start, this is Nothing.
Function owxlWorker() As Object
    If Not IsNull(owxlRemote) Then
        If IsNull(owxlBridges.getBridge(owxlPipe)) Then Set owxlRemote = Nothing
    End If
    If IsNull(owxlRemote) Then
        If Abs(Now - owxlFailedAt) > TimeSerial(0, 0, 10) Then owxlStart
    End If
    Set owxlWorker = owxlRemote
End Function

Sub owxlStart()
    Dim nameFile As String, channel As Integer, connection
    On Error GoTo failed
    nameFile = CreateUnoService("com.sun.star.util.PathSubstitution") _
        .substituteVariables("$(user)/owxl.pipe", True)
    If FileExists(nameFile) Then Kill nameFile
    Shell "{launcher}", 0, """" & ConvertFromURL(nameFile) & """", True
    channel = FreeFile
    Open nameFile For Input As #channel
    Line Input #channel, owxlPipe
    Close #channel
    Kill nameFile
    connection = CreateUnoService("com.sun.star.connection.Connector").connect("pipe,name=" & owxlPipe)
    Set owxlBridges = CreateUnoService("com.sun.star.bridge.BridgeFactory")
    Set owxlRemote = owxlBridges.createBridge(owxlPipe, "urp", connection, Nothing).getInstance("owxl")
    Exit Sub
failed:
    owxlFailedAt = Now
End Sub
'''
_CALLS = f"""
' Until an array formula has been calculated once, Calc passes no edit on to the cells that show its results.
Sub owxlOnLoad(notice)
    Dim book, wasModified As Boolean
    On Error GoTo done
    book = notice.Source
    If Not book.supportsService("com.sun.star.sheet.SpreadsheetDocument") Then Exit Sub
    If Not book.NamedRanges.hasByName("PrintedRules") Then Exit Sub  ' Only owxl's workbooks have this name.
    wasModified = book.isModified()
    book.calculateAll()
    book.setModified(wasModified)
done:
End Sub

Function owxlCall(functionName, cells, hasRanges)
    ' This comes first, or Basic lets the window take the next keys in the middle of this edit.
    EnableReschedule False
    On Error GoTo failed
    Dim arguments
    If hasRanges Then arguments = owxlValues(cells) Else arguments = cells
    owxlCall = owxlWorker().answer(functionName, arguments)
    Exit Function
failed:
    Set owxlRemote = Nothing
    If functionName = "{EXPLAIN.name}" Then
        owxlCall = "LibreOffice cannot reach owxl. Run owxl doctor."
    Else
        ' Calc shows an uncaught error as 0, but an array of three dimensions as #VALUE!.
        Dim unshowable(0, 0, 0)
        owxlCall = unshowable
    End If
End Function

' A new array, since assigning to an element that holds a range would write into its cells.
Function owxlValues(cells)
    Dim values(), index As Long
    If UBound(cells) >= 0 Then ReDim values(UBound(cells))
    For index = 0 To UBound(cells)
        If IsObject(cells(index)) And Not IsArray(cells(index)) Then
            values(index) = owxlRows(cells(index).getCellRange())
        Else
            values(index) = cells(index)
        End If
    Next
    owxlValues = values
End Function

' A range's values, as they would be saved: each error cell is its English text.
Function owxlRows(area)
    Dim rows, bounds, formulas, cell, place, row, code
    rows = area.getDataArray()
    bounds = area.getRangeAddress()
    ' Asked about columns that were never used, Calc 7.4 answers with the cells of another.
    formulas = area.queryContentCells(com.sun.star.sheet.CellFlags.FORMULA).queryIntersection(bounds)
    For Each cell In formulas.queryFormulaCells(com.sun.star.sheet.FormulaResult.ERROR).getCells()
        place = cell.getCellAddress()
        code = cell.getError()
        row = rows(place.Row - bounds.StartRow)
        row(place.Column - bounds.StartColumn) = Switch(code = 503, "#NUM!", code = 519, "#VALUE!", _
            code = 524, "#REF!", code = 525, "#NAME?", code = 532, "#DIV/0!", code = 32767, "#N/A", _
            True, "Err:" & code)
    Next
    owxlMarkTruths area, bounds, rows
    owxlRows = rows
End Function

' Calc holds TRUE as 1, but saves it as a truth. Only what the cell shows tells the two apart.
Sub owxlMarkTruths(area, bounds, rows)
    Const NUMBERS_AND_FORMULAS = 17, SHOWN = 1
    Dim filled, search, worded, cell, place, row, across As Long
    filled = area.queryContentCells(NUMBERS_AND_FORMULAS).queryIntersection(bounds)
    If filled.Count = 0 Then Exit Sub
    search = filled.createSearchDescriptor()
    search.SearchString = "^\\p{{L}}+$"
    search.SearchRegularExpression = True
    search.SearchType = SHOWN
    worded = filled.findAll(search)
    If IsNull(worded) Then Exit Sub
    For Each cell In worded.getCells()
        place = cell.getCellAddress()
        row = rows(place.Row - bounds.StartRow)
        across = place.Column - bounds.StartColumn
        If VarType(row(across)) = 5 Then
            If row(across) = 0 Or row(across) = 1 Then row(across) = (row(across) = 1)
        End If
    Next
End Sub
"""
_RANGES = """\
' Only with this option does Calc pass on a range that holds an error, so that owxl can name the cell.
Option VBASupport 1
"""
# Basic would drop surplus arguments in silence, so each function takes any number and owxl counts them.
_FUNCTION = """
Function {name}(ParamArray cells())
    {name} = owxlCall("{name}", cells, {has_ranges})
End Function
"""


def modules(signatures: list[Signature], launcher: list[str]) -> dict[str, str]:
    """The source of each module, by its name. `launcher` is the command that starts the worker."""
    command = " ".join(f'"{word}"' for word in launcher).replace('"', '""')
    values, ranges = _NOTICE + _WORKER.format(launcher=command) + _CALLS, _NOTICE + _RANGES
    for signature in signatures:
        if signature in (EXPLAIN, WORKBOOK):
            ranges += _FUNCTION.format(name=signature.name, has_ranges=True)
        else:
            values += _FUNCTION.format(name=signature.name, has_ranges=False)
    return dict(zip(NAMES, (values, ranges, _NOTICE + basic_menu.SOURCE), strict=True))
