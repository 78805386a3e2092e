"""Reads text that is drawn as filled paths, with no font.

`contours` describes a shape by which way its edges run where, and `templates` holds that against
the characters of PDFium's own fonts. `parts` finds the shapes that may be glyphs, `lines` those
that follow each other, `spelling` and `context` pick their characters, and `text` puts labels in
their place.
"""
