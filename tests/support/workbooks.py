from io import BytesIO

from openpyxl import Workbook


def workbook(sheets, formats=None, active=0):
    """An .xlsx file's bytes. `formats` gives number formats to cells of the first sheet, such as "B2"."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cell, number_format in (formats or {}).items():
        book.worksheets[0][cell].number_format = number_format
    book.active = active
    book.save(file := BytesIO())
    return file.getvalue()
