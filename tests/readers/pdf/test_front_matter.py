"""A paper's title and authors, and headings that start a paragraph."""

import pytest
from support.writers import pdf

import nutgraf
from nutgraf import Document

PROSE = "Levees fail when their soil shears, and many of those along the river are now very old."


def paper(save, front, body=()):
    page = [
        *front,
        (72, 500, 12, "Abstract", "bold"),
        *[(72, 480 - 12 * n, 10, PROSE) for n in range(4)],
        (72, 410, 12, "1 Introduction", "bold"),
        (72, 390, 10, PROSE),
        *body,
        (72, 300, 12, "References", "bold"),
        (72, 280, 10, "Ada Vale and Ben Orrin. 2029. Willow roots. River Works, 4:1-9."),
    ]
    return nutgraf.read(save("paper.pdf", pdf(page)))[0]


@pytest.mark.parametrize(
    "lines",
    [
        [(760 - 20 * n, 17, words) for n, words in enumerate(["Seepage", "in old", "planted", "river", "levees"])],
        [(760, 17, "Seepage in levees:"), (740, 17, "Evaluation")],
        [(760, 17, "Seepage of"), (740, 17, "CO2")],
        [(760, 17, "Seepage in planted"), (718, 17, "embankments")],
        [(760, 17, "Seepage in levees:"), (740, 14, "A Layered Model")],
    ],
)  # fmt: skip
def test_a_title_is_whole(save, lines):
    front = [(72, y, size, text) for y, size, text in lines]
    read = paper(save, [*front, (72, 640, 12, "Ada Vale")])
    assert read.title == " ".join(text for _, _, text in lines)
    assert read.authors == ("Vale",)


@pytest.mark.parametrize(
    "first_line",
    [
        [(72, "Ada Vale · Ben Orrin ·")],
        [(72, "Ada Vale, MD, PhD; Ben Orrin Jr., MSc;")],
        [(72, "Ada Vale"), (132, "Ben Orrin")],
        [(72, "Ada Vale, Ben Orrin, for the Levee Study Group,")],
    ],
)
def test_every_author_is_credited(save, first_line):
    names = [(x, 720, 12, text) for x, text in first_line]
    read = paper(save, [(72, 760, 17, "Seepage in levees"), *names, (72, 705, 12, "Cy Tarn")])
    assert read.authors == ("Vale", "Orrin", "Tarn")


@pytest.mark.parametrize(
    ("bold", "x", "rest", "is_apart"),
    [
        ("Field Data", 123, "We use the shear measurements of the county to calibrate it.", True),
        ("Field Data", 131, "Shear measurements of the county calibrate the whole model.", True),
        ("Field Data:", 126, "Shear measurements of the county calibrate the whole model.", True),
        ("Field Data", 123, "are the shear measurements that the county made last year.", False),
        ("Field Data", 123, "Limited made the shear measurements for the county in May.", False),
    ],
)
def test_a_heading_that_starts_a_paragraph_is_set_apart(save, bold, x, rest, is_apart):
    body = [(72, 378, 10, bold, "bold"), (x, 378, 10, rest)]
    text = paper(save, [(72, 760, 17, "Seepage in levees")], body).text
    assert (f"\n\n{bold}\n\n{rest}" if is_apart else f"{bold} {rest}") in text


@pytest.mark.parametrize(("title", "count"), [("Willow roots", 1), ("Willow", 0), ("Roots", 0)])
def test_a_short_title_is_found_where_it_is_a_whole_title(save, title, count):
    body = [
        (72, 370, 10, "We use the shear measurements of Vale and Orrin (2029) to calibrate it.")
    ]
    citing = paper(save, [(72, 760, 17, "Seepage in levees")], body)
    cited = Document("cited.md", "We planted willows.", title)
    assert len(nutgraf.find_citances(cited, citing).citances) == count
