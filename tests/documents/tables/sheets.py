"""A PDF page of text and tables."""

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from tests.documents.tables.reading import floats_of

PITCH, WIDTH = 13, 56


class Sheet:
    """Sets a page from the top. In a row, < joins a cell to the one before, and * makes it bold."""

    def __init__(self):
        self.canvas = Canvas("paper.pdf", pagesize=(612, 792), invariant=True)
        self.at(54)

    def at(self, x, y=720):
        self.x, self.y = x, y
        return self

    def text(self, *lines):
        self.canvas.setFont("Times-Roman", 10)
        for line in lines:
            self.canvas.drawString(self.x, self.y, line)
            self.y -= 12
        self.y -= 10
        return self

    def rule(self, start, stop):
        y = self.y + PITCH - 3.5
        self.canvas.line(self.x + start * WIDTH + 1, y, self.x + stop * WIDTH - 1, y)

    def table(self, rows, rules="booktabs"):
        count, top = max(row.count("|") for row in rows) + 1, self.y
        for row in ["-", *rows, "-"]:
            if row.startswith("-"):
                if rules != "none":
                    self.rule(*map(int, row[1:].split()) if row[1:] else (0, count))
                continue
            texts = row.split("|")
            for index, text in enumerate(texts):
                span = 1
                while texts[index + span : index + span + 1] == ["<"]:
                    span += 1
                font = "Times-Bold" if text.startswith("*") else "Times-Roman"
                text = text.lstrip("*<")
                indent = (span * WIDTH - stringWidth(text, font, 9)) / 2 if index else 3
                self.canvas.setFont(font, 9)
                self.canvas.drawString(self.x + index * WIDTH + indent, self.y, text)
            self.y -= PITCH
            if rules == "grid":
                self.rule(0, count)
        for index in range(count + 1) if rules == "grid" else ():
            x = self.x + index * WIDTH
            self.canvas.line(x, top + PITCH - 3.5, x, self.y + PITCH - 3.5)
        self.y -= 10
        return self

    def page(self):
        self.canvas.showPage()
        return self.at(54)

    def read(self):
        self.canvas.save()
        return floats_of("paper.pdf")
