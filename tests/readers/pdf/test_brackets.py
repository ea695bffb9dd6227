"""Brackets among Arabic or Hebrew words face as they were typed."""

import pytest

import nutgraf
from nutgraf.readers.pdf.brackets import with_brackets_turned

RIGHT_TO_LEFT = [
    "قالت الوزارة (في بيان رسمي) إن ثلاثة أشخاص أصيبوا.",
    "ذكرت الوكالة (ABC) أن العدد ارتفع إلى (12) شخصا [بحسب الشرطة].",
    "وقال الوزير «إن التحقيق مستمر» في المدينة (أمس).",
    "(وكالة الساحل) - أعلنت الحكومة خطة جديدة للنقل.",
    "השר אמר (בהודעה רשמית) כי הגשר נסגר (אתמול).",
]
LEFT_TO_RIGHT = "The word (كتاب) means a book."


def test_a_page_that_chromium_printed(browser, tmp_path):
    page = browser.new_page()
    paragraphs = [f'<p dir="rtl">{sentence}</p>' for sentence in RIGHT_TO_LEFT]
    page.set_content("".join(paragraphs) + f"<p>{LEFT_TO_RIGHT}</p>")
    page.pdf(path=tmp_path / "page.pdf")
    (document,) = nutgraf.read(tmp_path / "page.pdf")
    assert document.text.split() == " ".join([*RIGHT_TO_LEFT, LEFT_TO_RIGHT]).split()


@pytest.mark.parametrize("line", [*RIGHT_TO_LEFT, "1) قال و(كذا) إن f(x) « صفر » أو (نعم!)"])
def test_brackets_that_face_rightly_stay(line):
    def extent(index):
        return -10 * (index + 1), -10 * index

    places = list(range(len(line)))
    assert with_brackets_turned(line, places, extent) == (line, places)
