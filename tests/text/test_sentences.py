"""Sentence boundaries. In the marked texts, | stands where a sentence ends."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf.text.languages import get_language
from nutgraf.text.sentences import is_terminated, split_paragraphs, split_sentences


def quoted(text, code):
    return [text[a:b] for spans in split_paragraphs(text, get_language(code)) for a, b in spans]


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("ja", "町長は「橋は古い。来年かけ直す」と話した。|工事は春に始まる。"),
        ("ja", "「橋は安全ですか？」と住民が聞いた。|「はい。」|ところが橋は落ちた。"),
        ("ja", "水位は２．５メートルに達した。|住民は避難した。"),
        ("zh", "镇长说：“桥太旧了。明年重建。”|工程春天开始。|“安全吗？”居民问。|没有人回答。"),
        ("zh", '他说："水退了。"|大家回家了。|他们读了《快跑！洪水》这本书。'),
        ("ru", "Школу в дер. Ольховка открыл акад. Ветров.| Она стоит на наб. Мира, д. 4."),
        ("ru", "Мост обошёлся в 5 млн руб.| Это вдвое больше сметы.| Его назвали им. Ветрова."),
        ("ru", "Ключи отдали им.| Они живут у р. Ольха."),
        ("ru", "«Мост цел?» — спросил мэр.| — Цел! — ответил сторож.| Все ушли."),
        (
            "de",
            "Am 3. Mai kam der 1000. Besucher (2. Preis).| Die Zahl stieg auf 19.| Das war viel.",
        ),
        ("de", "Vom 3./4. Mai an gilt z. B. Tempo 30 usw.| Die Stadt zahlt ca. Zweidrittel."),
        ("de", "Die Brücke stand seit 1990.| Arbeiter rissen sie ab."),
        ("de", "1. FC Tarn spielt in der 2. Liga.| „Gut so!“, sagte er.| „Wir bleiben.“"),
        ("tr", "Takım 2. Lig'e çıktı.| “Hazır mıyız?” diye sordu.| Doç. Dr. Işık geldi."),
        ("fr", "« Le pont tient ? » demanda le maire.| Personne ne savait."),
        ("fr", "Il a vu M. Garnier et Mgr. Roux.| M. Le Gall habite av. Foch.| Elle est longue."),
        ("fr", "Il manque de vitamine C.| Elle est dans les fruits.| Il fait 20 C.| Paul sue."),
        ("fr", "Me. Dubois cite l'art. 12 du code.| J.-P. Morel et le Pr. Vidal ont signé."),
        ("pt", "A Av. Marginal fecha, diz a Profa. Lima.| A Fenar Ltda. venceu.| Todos riram."),
        ("pt", "Ele não quis ir.| Maria ficou na R. Augusta com o Eng. Sousa."),
        ("es", "La Dra. Ruiz y el Lic. Soto viven en la Avda. Sur.| El Gral. Mora y D. Luis no."),
        ("it", "Lo dice l'avv. Neri al dott. Bassi.| Il sig. Conti e l'ing. Riva tacciono."),
        ("it", "Ha parlato l'on. Bassi con l’on. Neri.| Poi on. Riva ha votato.| Ada tace."),
        ("pl", "Korek stoi na al. Solidarności i przy al. 3 Maja.| Anna czeka."),
        ("sv", "Vi såg det.| Han ringde det. Berg och Det. Lind."),
        ("nl", "Hij liep weg.| Jan bleef bij mevr. Smit en dhr. Bos."),
        ("sv", "Hon såg huset.| Anna kom med bl.a. Erik."),
        ("pl", "Mieszka przy ul. Długiej z prof. Nowak i ks. Bielem.| Dom stoi."),
        ("uk", "Школу на вул. Садовій відкрив проф. Коваль.| Учні раділи."),
        ("el", "Ο κ. Νικολάου μίλησε με τον Δρ. Παππά.| Όλοι συμφώνησαν."),
        ("id", "Rumah di Jl. Merdeka milik Bpk. Santoso.| Warga datang."),
        ("ro", "Fabrica Zorex. a spus că Zorex. Nord rămâne.| Toți au plecat."),
        ("hi", "डॉ. मीरा ने 40 करोड़ रु. दिए।| ठेका तारण प्रा. लि. को मिला।| मो. अली खुश हैं।"),
        ("hi", "डॉ. मीरा ने 40 रु. दिए.| काम जून में शुरू होगा.| प्रो. सेठ खुश हैं."),
        ("bn", "ড. রহমান বলেন কাজ শুরু হবে।| মো. করিম রাজি।"),
        ("ar", "قال د. سامر إن العمل بدأ.| وأضاف أ. خالد أن أ.د. ليلى وافقت.| انتهى الاجتماع."),
        (
            "en",
            "Rep. Holm, D-N.Y., and Sen. Vale, R-W.Va., met.| So did Ann Roe, D-N.M.| They won.",
        ),
        ("en", "Holm (D-N.J.) and Vale (R-S.C.) met Roe, D-Calif., on Monday.| It rained."),
        ("en", "Amb. Roe left Ft. Worth.| The wall rose 30 ft.| Police came."),
        ("en", "It shuts in May.| Buses stop at no. 4 for me.| Drivers said no.| Ann fell ill."),
        ("da", "Vi købte søm, skruer osv.| De var dyre."),
        ("en", "Levees fail.1| Sand moves (slowly).2,3| Clay holds.⁴| “It held.”5-7| Nobody knew."),
        ("en", "Levees fail. [4], [5]| Sand moves, as Vale et al. [6] . showed."),
        ("en", "See Fig.2 Left for version 2.1 Beta.| It is No.1 Today."),
        ("en", '"Is it safe?" Mayor Holm asked.| "Run!" I shouted, and we ran.'),
        ("en", '"Is it safe?"| Holm said the bridge would stay shut.'),
        ("en", 'The sign read "Keep out." and nothing more.| They joined a sect.| It grew.'),
        ("en", "The pier (built in 1902. Rebuilt twice) fell.| (Nobody was hurt.)| Rain came."),
        ("en", "A stray ( stands here.| " + "The river rose again.| " * 15 + "So does ) this."),
        ("en", "They lacked vitamin D\u2009.| They got it."),
        ("en", "1) Dig a trench| 2) Lay the pipe| 3) Fill it in"),
        ("en", "1. Dig as in Figure 2.| Then rest."),
    ],
)
def test_boundaries(code, marked):
    wanted = [sentence.strip() for sentence in marked.split("|")]
    assert split_sentences(marked.replace("|", ""), get_language(code)) == wanted


@pytest.mark.parametrize("end", [".12", ".2,3", ".⁴", ". [4], [5]", ".”7"])
def test_a_footnote_mark_does_not_hide_the_end(end):
    assert is_terminated(f"Levees fail{end}")
    assert not is_terminated("Results of version 2.1")


def test_a_summary_quotes_a_list_item_without_its_marker():
    wanted = ["Dig a trench.", "Lay the pipe."]
    for text in ("1. {} 2. {}", "- {}\n- {}", "a) {} b) {}", "• 1. {}\n• 2. {}"):
        assert quoted(text.format(*wanted), "en") == wanted


def test_an_ordinal_that_opens_a_paragraph_is_no_marker():
    assert quoted("2. Dünya Savaşı bitti.", "tr") == ["2. Dünya Savaşı bitti."]
    assert quoted("3. Oktober ist frei.\n\n4. Die Stadt feiert.", "de") == (
        ["3. Oktober ist frei.", "Die Stadt feiert."]
    )


def test_no_kind_of_space_makes_sentencex_panic():
    for space in filter(str.isspace, map(chr, range(min(sys.maxunicode, 0x3001)))):
        assert quoted(f"They lacked vitamin D{space}. They got it.", "en")[-1].endswith("got it.")


PIECES = [
    *".?!。…\"'“”„()[]「」-—•12aAЯ語 \n\u2009\u3000",
    ". ",
    "1. ",
    "2) ",
    "Dr",
    "The ",
    "word",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    st.sampled_from(["en", "de", "ru", "ja", "tr", "da"]),
)
def test_splitting_loses_no_character(text, code):
    text = f"so {text}"  # no dateline
    sentences = split_sentences(text, get_language(code))
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in quoted(text, code))
