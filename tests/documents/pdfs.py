"""Small PDFs, drawn word by word as a typesetter would."""

from reportlab.pdfgen.canvas import Canvas

LEFT, RIGHT, TOP, PITCH = 54, 318, 700, 12
FILLER = "the method is simple and we describe all of its parts in turn"


def column(lines, x=LEFT, top=TOP, size=10, font="Times-Roman"):
    """An empty line leaves a gap."""
    return [(x, top - PITCH * at, text, size, font) for at, text in enumerate(lines) if text]


def heading(text, x=LEFT, top=TOP + 24, size=12):
    return column([text], x, top, size, "Times-Bold")


def write_pdf(*pages, name="paper.pdf", title="", draw=None, **options):
    """A page is a list of (x, y, text, size, font). Text may be a list of (text, size, rise)."""
    canvas = Canvas(str(name), pagesize=(612, 792), invariant=True, **options)
    canvas.setTitle(title)
    for page in pages:
        for x, y, text, size, font in page:
            line = canvas.beginText(x, y)
            for piece, own, rise in [(text, size, 0)] if isinstance(text, str) else text:
                line.setFont(font, own)
                line.setRise(rise)
                line.textOut(piece)
            canvas.drawText(line)
        if draw:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return name
