"""Small files in each document format, for the tests of their readers."""

import io

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from support import FLOOD

FILLER = " ".join(FLOOD)
CHARACTER_WIDTH = 0.6  # of Courier, in ems


def page(body, head=""):
    return f"<html><head><title>Flood</title>{head}</head><body>{body}</body></html>"


def jats(body, meta="", back=""):
    return (
        '<article xmlns:mml="http://www.w3.org/1998/Math/MathML"><front>'
        f"<article-meta>{meta}</article-meta></front><body>{body}</body><back>{back}</back></article>"
    )


def word_run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(*paragraphs, styles=()):
    """A DOCX from the XML inside each of its paragraphs."""
    document, output = docx.Document(), io.BytesIO()
    for inside in paragraphs:
        document.element.body[-1].addprevious(parse_xml(f"<w:p {nsdecls('w', 'm')}>{inside}</w:p>"))
    for style_id, inside in styles:
        style = f'<w:style {nsdecls("w")} w:styleId="{style_id}">{inside}</w:style>'
        document.styles.element.append(parse_xml(style))
    document.save(output)
    return output.getvalue()


def pdf(*pages, trailer=""):
    """A PDF whose pages are lists of (x, y, size, text) or (x, y, size, text, "bold")."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica{}/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        font.format(""),
        font.format("-Bold"),
    ]
    for page in pages:
        drawing = "\n".join(
            f"BT /F{len(bold)} {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"
            for x, y, size, text, *bold in page
        )
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]"
            f"/Resources<</Font<</F0 3 0 R/F1 4 0 R>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\n"
        f"startxref\n{len(body)}\n%%EOF\n"
    ).encode()


def typed_pdf(*pages):
    """As `pdf`, but in Courier, whose widths are known, and with Symbol for "bold"."""
    bold = b"Helvetica-Bold/Encoding/WinAnsiEncoding"
    content = pdf(*pages).replace(bold, b"Symbol".ljust(len(bold)))
    return content.replace(b"Helvetica", b"Courier  ")


def typed_line(y, *pieces, x=72):
    """Pieces are text, or (text, kind) with a kind of "sup", "sub" or "symbol"."""
    drawn = []
    for piece in pieces:
        text, kind = (piece, "") if isinstance(piece, str) else piece
        size, rise = {"sup": (7, 3.5), "sub": (7, -1.5)}.get(kind, (10, 0))
        drawn.append((round(x, 2), y + rise, size, text, *["symbol"] * (kind == "symbol")))
        x += CHARACTER_WIDTH * size * len(text)
    return drawn
