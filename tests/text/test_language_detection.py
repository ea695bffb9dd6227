import unicodedata
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st

from nutgraf.text.languages import detect_language, get_language

SAMPLES = {
    "en": "The ferry stayed in port on Monday because a storm had damaged the northern pier.",
    "tr": "Fırtına kuzey iskelesine zarar verdiği için feribot pazartesi günü limanda kaldı.",
    "az": "Fırtına şimal körpüsünü zədələdiyi üçün bərə bazar ertəsi limanda qaldı.",
    "de": "Die Fähre blieb am Montag im Hafen, weil ein Sturm den Anleger beschädigt hatte.",
    "nl": "De veerboot bleef maandag in de haven omdat een storm de steiger had beschadigd.",
    "fr": "Le ferry est resté au port lundi, car une tempête avait endommagé la jetée nord.",
    "es": "El ferri se quedó el lunes en el puerto porque una tormenta había dañado el muelle.",
    "cy": "Arhosodd y fferi yn y porthladd ddydd Llun oherwydd bod storm wedi difrodi'r pier.",
    "ru": "В понедельник паром остался в порту, потому что шторм повредил северный причал.",
    "he": "המעבורת נשארה בנמל ביום שני מפני שסערה פגעה במזח הצפוני.",
    "ar": "بقيت العبارة في الميناء يوم الاثنين لأن عاصفة ألحقت أضرارا بالرصيف الشمالي.",
    "zh": "由于风暴损坏了北码头，渡轮星期一停在港口。",
    "ja": "嵐で北の桟橋が壊れたため、フェリーは月曜日も港にとどまった。",
    "ko": "폭풍으로 북쪽 부두가 파손되어 여객선은 월요일에 항구에 머물렀다.",
}


def detected(*texts):
    return detect_language(texts).code


@pytest.mark.parametrize("code", SAMPLES)
def test_a_sentence_its_opening_and_a_long_text_are_told(code):
    text = SAMPLES[code]
    assert detected(text) == detected(text[:60]) == detected(*[text] * 50) == code
    assert detected(unicodedata.normalize("NFD", text)) == code


@pytest.mark.parametrize("code", ["zh", "ja", "ko", "ru", "he"])
def test_latin_names_do_not_hide_another_script(code):
    assert detected(f"Velmora Link: {SAMPLES[code]} (VLM) {SAMPLES[code]}") == code


@pytest.mark.parametrize("code", ["en", "de", "ru"])
def test_a_control_character_hides_nothing(code):
    assert detected("W\x02" + SAMPLES[code] * 5) == code


def test_an_english_quotation_does_not_make_a_text_english():
    assert detected(f"{SAMPLES['en']} {SAMPLES['tr'] * 6}") == "tr"
    assert detected(f"The End of the Pier {SAMPLES['zh'] * 9}") == "zh"


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "12 345 6.7", "2031-04-05 09:30", "€5 — ±3 °C", "α = 0.05", "🙂🙂🙂", "\ud800"),
        *("Hello", "ok", "Ferry delayed", "Dam bursts, 7 dead", "Velmora Foods recalls soup"),
        *(
            "MAYOR VETOES HARBOR BUDGET",
            "Anna Holm, Ravi Menon, Thabo Ngwenya, Gwen Llewellyn",
            "Café reopens after fire",
            "Kelder jazz singer Oda Ngwenya dies at 91",
        ),
    ],
    ids=ascii,
)
def test_short_english_and_what_has_no_words_count_as_english(text):
    assert detected(text) == "en"


@pytest.mark.parametrize("code", "en tr de fr it pt pl fi hu sv uk el fa".split())
def test_words_drawn_by_their_frequency_are_told(code):
    table = wordfreq.get_frequency_dict(code, "small")
    words = Random(0).choices(list(table), list(table.values()), k=2000)
    texts = [" ".join(words[start : start + 20])[:60] for start in range(0, 2000, 20)]
    assert [detected(text) for text in texts].count(code) >= 95


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text(st.characters(), max_size=60), max_size=3))
def test_any_text_gets_a_language_that_can_be_named(texts):
    found = detect_language(texts)
    assert get_language(found.code) is found


def test_threads_agree():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(detected, [*SAMPLES.values()] * 20)) == [*SAMPLES] * 20


@pytest.mark.parametrize(
    ("name", "code"),
    [("Turkish", "tr"), ("pt_BR", "pt"), ("iw", "he"), ("nb", "no"), ("ga", "ga"), ("oc", "oc")],
)
def test_a_language_is_named_by_code_or_in_english(name, code):
    assert get_language(name).code == code
