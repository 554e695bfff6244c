"""Workbooks as other programs save them. Each takes sheets of rows, by name."""

import io

import openpyxl
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(sheets, hidden=(), hidden_rows=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for number in hidden_rows:
            sheet.row_dimensions[number].hidden = True
    return saved(book)


def xls(sheets, hidden_rows=()):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write(number, column, cell)
            sheet.row(number).hidden = number + 1 in hidden_rows
    return saved(book)


def repeating_ods(rows, columns, text="Ani", sheets=1):
    """Each sheet is one cell that repeats, and then the empty rest that LibreOffice writes."""
    book = OpenDocumentSpreadsheet()
    for number in range(sheets):
        book.spreadsheet.addElement(table := Table(name=f"Sheet {number}"))
        table.addElement(line := TableRow(numberrowsrepeated=rows))
        line.addElement(box := TableCell(valuetype="string", numbercolumnsrepeated=columns))
        box.addElement(P(text=text))
        table.addElement(rest := TableRow(numberrowsrepeated=1_000_000))
        rest.addElement(TableCell(numbercolumnsrepeated=1024))
    return saved(book)


def ods(sheets, hidden_rows=()):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for number, row in enumerate(rows, 1):
            table.addElement(line := TableRow(visibility="filter" if number in hidden_rows else "visible"))
            for cell in row or [""]:
                line.addElement(box := TableCell(valuetype="string"))
                box.addElement(P(text=str(cell)))
    return saved(book)
