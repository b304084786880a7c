"""The LibreOffice Basic module behind the owxl menu. It does the steps of `app.menu.remote`, and no more."""

NAME = "owxl_menu"
SOURCE = """\
Option Compatible
Option Explicit

Sub owxlRun(key, title)
    Dim worker, book, task, window, bar
    On Error GoTo failed
    Set book = ThisComponent
    Set window = book.CurrentController.Frame.ContainerWindow
    Set worker = owxlWorker()
    task = worker.startCommand(key)
    Do While task(0) <> "done"
        If task(0) = "status" Then
            ' Nothing may be typed meanwhile, since the command has already read the workbook.
            window.setEnable(False)
            Set bar = book.CurrentController.Frame.createStatusIndicator()
            bar.start(task(1), 0)
            Do While task(0) = "status"
                bar.setText(task(1))
                Wait 1
                task = worker.replyToCommand(Array("ok"))
            Loop
            bar.end()
            window.setEnable(True)
        Else
            task = worker.replyToCommand(owxlReply(book, title, task))
        End If
    Loop
    Exit Sub
failed:
    Set owxlRemote = Nothing
    If IsObject(bar) Then bar.end()
    If IsObject(window) Then window.setEnable(True)
    MsgBox "LibreOffice cannot reach owxl. Try again, and if this goes on, run owxl doctor.", 16, title
End Sub

Function owxlReply(book, title, task)
    On Error GoTo failed
    owxlReply = Array("ok")
    Select Case task(0)
    Case "workbook"
        owxlReply = owxlCopy(book, task(1))
    Case "file", "save"
        owxlReply = owxlPick(book, task(0) = "save", task(1), task(2))
    Case "choose", "text"
        owxlReply = owxlAsk(book, title, task)
    Case "apply"
        owxlReply = owxlApply(book, title, task)
    Case "go"
        owxlDispatch book, ".uno:GoToCell", Array(owxlOption("ToPoint", owxlArea(book, task).AbsoluteName))
    Case "open"
        Set book = StarDesktop.loadComponentFromURL(ConvertToURL(task(1)), "_default", 0, Array())
    Case "launch"
        CreateUnoService("com.sun.star.system.SystemShellExecute").execute(ConvertToURL(task(1)), "", 0)
    Case "message"
        MsgBox task(1), IIf(task(2) = 1, 48, 64), title
    End Select
    Exit Function
failed:
    owxlReply = Array("failed", Error$)
End Function

Function owxlOption(key, value)
    Dim made As New com.sun.star.beans.PropertyValue
    made.Name = key
    made.Value = value
    owxlOption = made
End Function

Sub owxlDispatch(book, command, options)
    CreateUnoService("com.sun.star.frame.DispatchHelper") _
        .executeDispatch(book.CurrentController.Frame, command, "", 0, options)
End Sub

Function owxlArea(book, edit)
    Set owxlArea = book.Sheets.getByName(edit(1)).getCellRangeByName(edit(2))
End Function

Function owxlCopy(book, path)
    Dim view, sheet, cursor, fullName
    owxlDispatch book, ".uno:AcceptFormula", Array()  ' Ends what is being typed.
    book.storeToURL(ConvertToURL(path), Array(owxlOption("FilterName", "Calc MS Excel 2007 XML")))
    Set view = book.CurrentController
    Set sheet = view.ActiveSheet
    ' Only this text tells the active cell among several that are selected.
    cursor = Split(Replace(Split(view.ViewData, ";")(sheet.RangeAddress.Sheet + 3), "+", "/"), "/")
    fullName = IIf(book.hasLocation(), ConvertFromURL(book.URL), book.Title)
    owxlCopy = Array("ok", fullName, sheet.Name, CLng(cursor(1)) + 1, CLng(cursor(0)) + 1)
End Function

Function owxlPick(book, saves, prompt, detail)
    Dim picker, place
    Set picker = CreateUnoService("com.sun.star.ui.dialogs.FilePicker")
    picker.initialize(Array(CInt(IIf(saves, 1, 0))))  ' The templates FILESAVE_SIMPLE and FILEOPEN_SIMPLE.
    picker.setTitle(prompt)
    place = IIf(saves, ConvertToURL(detail), book.URL)
    If place <> "" Then
        picker.setDisplayDirectory(Left(place, Len(place) - Len(owxlLast(place, "/"))))
    End If
    If saves Then
        picker.setDefaultName(owxlLast(detail, GetPathSeparator()))
    Else
        picker.appendFilter(Replace(detail, ";", " "), detail)
        picker.appendFilter("All files", "*")
    End If
    owxlPick = Array("cancel")
    If picker.execute() = 1 Then owxlPick = Array("ok", ConvertFromURL(picker.getSelectedFiles()(0)))
End Function

Function owxlLast(path, separator)
    Dim parts
    parts = Split(path, separator)
    owxlLast = parts(UBound(parts))
End Function

Function owxlAsk(book, title, task)
    Dim form, dialog, window, question, entry, button, height, index
    Set form = CreateUnoService("com.sun.star.awt.UnoControlDialogModel")
    height = IIf(task(0) = "text", 14, 9 * UBound(task))
    form.Title = title
    form.Width = 240
    form.Height = height + 60
    Set question = owxlControl(form, "FixedText", "question", 8, 8, 224, 20)
    question.MultiLine = True
    question.NoLabel = True
    question.Label = task(1)
    If task(0) = "text" Then
        Set entry = owxlControl(form, "Edit", "entry", 8, 30, 224, height)
        entry.Text = task(2)
    Else
        Set entry = owxlControl(form, "ListBox", "entry", 8, 30, 224, height)
        For index = 2 To UBound(task)
            entry.insertItemText(index - 2, task(index))
        Next
        entry.SelectedItems = Array(0)
    End If
    For index = 1 To 2  ' The types of the buttons OK and Cancel.
        Set button = owxlControl(form, "Button", "button" & index, 74 + 54 * index, height + 38, 50, 15)
        button.PushButtonType = index
        button.DefaultButton = (index = 1)
    Next
    Set dialog = CreateUnoService("com.sun.star.awt.UnoControlDialog")
    dialog.setModel(form)
    Set window = book.CurrentController.Frame.ContainerWindow
    dialog.createPeer(window.Toolkit, window)
    dialog.setPosSize((window.PosSize.Width - dialog.PosSize.Width) / 2, window.PosSize.Height / 4, 0, 0, _
        com.sun.star.awt.PosSize.POS)
    If dialog.execute() <> 1 Then
        owxlAsk = Array("cancel")
    ElseIf task(0) = "text" Then
        owxlAsk = Array("ok", entry.Text)
    Else
        owxlAsk = Array("ok", entry.SelectedItems(0))
    End If
    dialog.dispose()
End Function

Function owxlControl(form, kind, key, x, y, width, height)
    Dim control
    Set control = form.createInstance("com.sun.star.awt.UnoControl" & kind & "Model")
    control.setPropertyValues(Array("Height", "PositionX", "PositionY", "Width"), _
        Array(CLng(height), CLng(x), CLng(y), CLng(width)))
    form.insertByName(key, control)
    Set owxlControl = control
End Function

' All the edits are one step to undo.
Function owxlApply(book, title, edits)
    Dim history, index As Long, calculates, reply
    If book.isReadonly() Then
        owxlApply = Array("failed", "The workbook is read-only. Choose Edit > Edit Mode, and try again.")
        Exit Function
    End If
    Set history = book.UndoManager
    calculates = book.isAutomaticCalculationEnabled()
    book.enableAutomaticCalculation(False)
    history.enterUndoContext(title)
    reply = Array("ok")
    For index = 1 To UBound(edits)
        reply = owxlTry(book, edits(index))
        If reply(0) = "failed" Then Exit For
    Next
    book.enableAutomaticCalculation(calculates)
    If reply(0) = "ok" Then owxlFitRows book, edits
    history.leaveUndoContext()
    ' To undo them from here would crash Calc if the user had gone to another window.
    If reply(0) = "failed" And index > 1 Then reply(1) = "Edit > Undo takes back its first part. " & reply(1)
    owxlApply = reply
End Function

' Calc fitted each edited row before its working was known. A height that the user set stays.
Sub owxlFitRows(book, edits)
    Dim index As Long, edit, rows
    On Error GoTo done
    For index = 1 To UBound(edits)
        edit = edits(index)
        If edit(0) = "values" Then
            Set rows = owxlArea(book, edit).Rows
            If rows.Count = 1 And rows.OptimalHeight Then rows.OptimalHeight = True
        End If
    Next
done:
End Sub

Function owxlTry(book, edit)
    On Error GoTo failed
    owxlEdit book, edit
    owxlTry = Array("ok")
    Exit Function
failed:
    owxlTry = Array("failed", Error$)
End Function

Sub owxlEdit(book, edit)
    Dim area
    If edit(0) = "sheet" Then
        book.Sheets.insertNewByName(edit(1), book.Sheets.Count)
        Exit Sub
    End If
    Set area = owxlArea(book, edit)
    Select Case edit(0)
    Case "values"
        ' Undo would not empty the cells that setDataArray fills, but it does take back this copy in place.
        area.Spreadsheet.copyRange(owxlCorner(area), area.RangeAddress)
        area.setDataArray(edit(3))
    Case "formula"
        owxlFormula book, area, edit(3)
    Case "name"
        If book.NamedRanges.hasByName(edit(3)) Then
            book.NamedRanges.getByName(edit(3)).setContent(area.AbsoluteName)
        Else
            book.NamedRanges.addNewByName(edit(3), area.AbsoluteName, owxlCorner(area), 0)
        End If
    Case "style"
        owxlStyle book, area, edit
    Case "width"
        area.Columns.Width = CLng(edit(3) * 200)  ' A digit is about 2 mm wide.
    Case "dropdown"
        owxlDropdown area, edit(3)
    End Select
End Sub

Function owxlCorner(area)
    owxlCorner = area.getCellByPosition(0, 0).CellAddress
End Function

Sub owxlFormula(book, area, formula)
    Dim reader, writer, rows, row, text, down As Long, across As Long
    Set reader = book.createInstance("com.sun.star.sheet.FormulaParser")
    reader.FormulaConvention = com.sun.star.sheet.AddressConvention.XL_OOX
    reader.OpCodeMap = book.createInstance("com.sun.star.sheet.FormulaOpCodeMapper") _
        .getAvailableMappings(com.sun.star.sheet.FormulaLanguage.XL_ENGLISH, &H7FFFFFFF)
    Set writer = book.createInstance("com.sun.star.sheet.FormulaParser")
    writer.FormulaConvention = com.sun.star.sheet.AddressConvention.OOO
    writer.OpCodeMap = book.createInstance("com.sun.star.sheet.FormulaOpCodeMapper") _
        .getAvailableMappings(com.sun.star.sheet.FormulaLanguage.API, &H7FFFFFFF)
    text = "=" & writer.printFormula(reader.parseFormula(formula, owxlCorner(area)), owxlCorner(area))
    rows = area.getFormulaArray()
    For Each row In rows
        For across = 0 To UBound(row)
            row(across) = text
        Next
    Next
    area.setFormulaArray(rows)
End Sub

Sub owxlStyle(book, area, edit)
    Dim english As New com.sun.star.lang.Locale, side As New com.sun.star.table.BorderLine2, format
    Dim isRight As Boolean
    isRight = (edit(10) = "right")
    english.Language = "en"
    english.Country = "US"
    format = book.NumberFormats.queryKey(edit(9), english, True)
    If format < 0 Then format = book.NumberFormats.addNew(edit(9), english)
    side.Color = &HD3D9DF
    side.LineWidth = 26 * edit(7)
    area.setPropertyValues( _
        Array("BottomBorder", "CellBackColor", "CharColor", "CharHeight", "CharWeight", "HoriJustify", _
            "IsTextWrapped", "LeftBorder", "NumberFormat", "ParaIndent", "RightBorder", "TopBorder", _
            "VertJustify"), _
        Array(side, owxlColour(edit(4)), owxlColour(edit(3)), CSng(edit(5)), CSng(100 + 50 * edit(6)), _
            CLng(IIf(isRight, 3, 1)), edit(8) = 1, side, CLng(format), CInt(IIf(isRight, 0, 200)), side, _
            side, CLng(2)))
End Sub

Function owxlColour(digits) As Long
    If digits = "" Then owxlColour = -1 Else owxlColour = CLng("&H1" & digits) And &HFFFFFF
End Function

Sub owxlDropdown(area, source)
    Dim rule, quote
    quote = Chr(34)
    Set rule = area.Validation
    rule.Type = com.sun.star.sheet.ValidationType.LIST
    rule.ShowErrorMessage = False
    If Left(source, 1) = "=" Then
        rule.setFormula1(Mid(source, 2))
    Else
        rule.setFormula1(quote & Replace(source, ",", quote & ";" & quote) & quote)
    End If
    area.Validation = rule
End Sub
"""


def address(key: str, title: str) -> str:
    """What a menu item runs."""
    return f'macro:///Standard.{NAME}.owxlRun("{key}","{title}")'
