"""The evidence that boilerplate needs, and where in a text it may stand."""

from dataclasses import replace

import pytest

from nutgraf import Document
from nutgraf.events.boilerplate import blanked, clean, without_boilerplate
from nutgraf.types.documents import Message, Paper

NEWS = [
    "A lorry caught fire in the harbour tunnel.",
    "The dairy recalled its goat cheese.",
    "Astronomers have found a bright comet.",
    "Nurses accepted a pay rise.",
    "Wolves returned to the northern forest.",
    "The museum bought an ancient vase.",
    "Hail ruined the apple harvest.",
]
NOTICE = "Subscribe now to keep reading."
FEED = {"source": "Wire", "url": "https://wire.example/a"}


def items(texts, kind=Document, **fields):
    return [kind(str(n), text, **fields) for n, text in enumerate(texts)]


def texts_of(documents):
    return [" ".join(document.text.split()) for document in documents]


def in_a_feed(texts):
    return texts_of(clean(items(texts, **FEED)))


def each(form, count=3):
    return [form.format(text=text, n=n) for n, text in enumerate(NEWS[:count])]


def test_blanking_keeps_every_offset():
    assert blanked("abcdefg", [(1, 3), (4, 5)]) == "a\n\nd\nfg"


def test_two_items_of_a_feed_are_evidence_enough():
    assert in_a_feed(each("{text} " + NOTICE, 2)) == NEWS[:2]
    assert in_a_feed([*each("{text} " + NOTICE, 2), *NEWS[2:]]) == NEWS


@pytest.mark.parametrize("kind", [Document, Message, Paper])
def test_files_messages_and_papers_lose_an_ending_that_three_share(kind):
    ending = each("{text} " + NOTICE)
    assert texts_of(clean(items(ending, kind))) == NEWS[:3]
    assert texts_of(clean(items(ending[:2], kind))) == ending[:2]
    assert texts_of(clean(items([*ending[:2], NEWS[2]], kind))) == [*ending[:2], NEWS[2]]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [(Message, FEED), (Paper, FEED), (Document, {"source": "Wire"}), (Document, {"url": FEED["url"]})],
)  # fmt: skip
def test_only_a_feeds_items_lose_a_shared_opening(kind, fields):
    opening = each(NOTICE + " {text}")
    assert in_a_feed(opening) == NEWS[:3]
    assert texts_of(clean(items(opening, kind, **fields))) == opening


def test_a_footer_of_files_must_be_in_half_of_them_and_that_of_messages_need_not():
    texts = [*each("{text} " + NOTICE), *NEWS[3:]]
    assert texts_of(clean(items(texts[:6]))) == NEWS[:6]
    assert texts_of(clean(items(texts))) == texts
    assert texts_of(clean(items(texts, Message))) == NEWS


def test_white_space_after_a_footer_does_not_hide_it():
    texts = [f"{text} {NOTICE}" + "\n" * n for n, text in enumerate(NEWS[:3])]
    assert texts_of(clean(items(texts))) == NEWS[:3]


def test_messages_are_judged_together_whoever_sent_them_and_apart_from_papers():
    messages = [Message(text, text, source=text) for text in each("{text} " + NOTICE)]
    assert texts_of(clean(messages)) == NEWS[:3]
    mixed = [*messages[:2], Paper("paper", messages[2].text)]
    assert clean(mixed) == mixed


def test_files_and_items_keep_their_order():
    first, second = items(each("{text} " + NOTICE, 2), **FEED)
    assert texts_of(clean([first, Document("file", NEWS[5]), second])) == [NEWS[0], NEWS[5], NEWS[1]]  # fmt: skip


def test_an_ending_takes_the_furniture_after_it_but_not_that_before_it():
    texts = each("{text} Photo: Ada Lind{n}. " + NOTICE + " Reporting by Ines Corvo{n}.")
    assert texts_of(clean(items(texts, Message))) == each("{text} Photo: Ada Lind{n}.")


def test_an_ending_may_be_several_sentences_but_nothing_of_the_writers_follows_it():
    assert texts_of(clean(items(each("{text} " + NOTICE + " Thanks for your support."), Message))) == NEWS[:3]  # fmt: skip
    texts = [f"{text} {NOTICE} {more}" for text, more in zip(NEWS[:3], NEWS[3:], strict=False)]
    assert texts_of(clean(items(texts, Message))) == texts


def test_a_message_that_is_only_the_footer_keeps_it():
    texts = [*each("{text} " + NOTICE), NOTICE]
    assert texts_of(clean(items(texts, Message))) == [*NEWS[:3], NOTICE]


def test_a_figure_may_vary_in_a_feeds_habit_but_not_in_a_messages_ending():
    texts = each("{text} It was read {n} times.")
    assert in_a_feed(texts) == NEWS[:3]
    assert texts_of(clean(items(texts, Message))) == texts


def test_a_sentence_whose_figure_varies_must_be_in_three_items_and_in_half():
    counted = each("{text} It was read {n} times.")
    assert in_a_feed(counted[:2]) == counted[:2]
    assert in_a_feed([*counted, *NEWS[3:6]]) == NEWS[:6]
    assert in_a_feed([*counted, *NEWS[3:]]) == [*counted, *NEWS[3:]]


def test_case_and_spacing_do_not_hide_a_repeat():
    assert in_a_feed([f"{NEWS[0]} {NOTICE}", f"{NEWS[1]} Subscribe  NOW to keep reading."]) == NEWS[:2]  # fmt: skip


def test_a_repeat_in_the_middle_of_a_paragraph_stays():
    pairs = [(NEWS[0], NEWS[1]), (NEWS[2], NEWS[3])]
    within = [f"{first} {NOTICE} {second}" for first, second in pairs]
    assert in_a_feed(within) == within
    apart = [f"{first}\n\n{NOTICE}\n\n{second}" for first, second in pairs]
    assert in_a_feed(apart) == [" ".join(pair) for pair in pairs]


def test_a_label_goes_only_if_it_is_a_habit():
    labelled = each("Police said: {text}")
    assert in_a_feed(labelled) == NEWS[:3]
    assert in_a_feed([*labelled[:2], NEWS[2]]) == [*labelled[:2], NEWS[2]]


@pytest.mark.parametrize(
    ("form", "left"),
    [
        ("Type: {word}\nAbstract: {text}", "{text}"),
        ("Type: very {word}\nAbstract: {text}", "very {word} {text}"),
        ("Type: {word}: {text}", "{word}: {text}"),
        ("{text} Then {word}: {word}\nAbstract:", "{text} Then {word}: {word}"),
    ],
)
def test_a_word_goes_as_a_fields_value_only_if_it_is_alone_between_two_labels(form, left):
    def filled(form):
        words = ("new", "cross", "old")
        return [form.format(word=word, text=text) for word, text in zip(words, NEWS, strict=False)]

    assert in_a_feed(filled(form)) == filled(left)


def test_one_item_is_no_evidence_however_often_it_comes_or_repeats_itself():
    text = f"{NEWS[0]} {NOTICE}"
    assert in_a_feed([text] * 3) == [text] * 3
    texts = [f"{NOTICE} {NOTICE} {NOTICE} {NEWS[0]}", NEWS[1]]
    assert in_a_feed(texts) == texts
    labelled = [f"Note: {NEWS[0]} Note: {NEWS[1]} Note: {NEWS[2]}", NEWS[3]]
    assert in_a_feed(labelled) == labelled


def test_a_copy_of_an_item_does_not_make_a_habit():
    labelled = each("Police said: {text}", 2)
    assert in_a_feed([*labelled, labelled[0]]) == [*labelled, labelled[0]]


def test_a_shorter_copy_of_an_item_takes_nothing_from_it():
    texts = [f"{NEWS[0]} {NEWS[1]}", NEWS[0]]
    assert in_a_feed(texts) == texts


def titled(form, titles):
    pairs = enumerate(zip(NEWS, titles, strict=False))
    documents = [Document(str(n), form.format(text=text, title=title), title, **FEED) for n, (text, title) in pairs]  # fmt: skip
    return texts_of(clean(documents))


def test_a_line_that_differs_only_by_its_items_title_goes():
    titles = ["Lorry burns. Tunnel shut", "Cheese: a recall"]
    assert titled("{text}\n\nThe post {title} was first on Wire.", titles) == NEWS[:2]


def test_a_text_that_opens_with_its_own_title_keeps_it():
    titles = ["Lorry burns.", "Cheese recalled.", "Comet found."]
    assert titled("{title} {text}", titles) == [f"{a} {b}" for a, b in zip(titles, NEWS, strict=False)]  # fmt: skip


def test_a_title_of_one_word_is_not_looked_for_in_the_text():
    assert titled("{text} We like {title}.", ["boats", "kites"]) == [f"{NEWS[0]} We like boats.", f"{NEWS[1]} We like kites."]  # fmt: skip


def test_a_suffix_of_titles_must_be_a_habit_and_only_the_last_part_goes():
    def titles(*titles):
        return [d.title for d in without_boilerplate([Document("", "", title) for title in titles])]

    assert titles("A | Post", "B | Post", "C") == ["A | Post", "B | Post", "C"]
    assert titles("A - x | Post", "B | Post", "C | Post", "D - y", None) == ["A - x", "B", "C", "D - y", None]  # fmt: skip


def rare(*numbers):
    """A sentence of made-up words, which are all equally rare."""
    return " ".join(f"zor{chr(97 + n // 20)}{chr(97 + n % 20)}k" for n in numbers).capitalize() + "."  # fmt: skip


def stays(count, in_all=0, in_piece=0, kind=Document):
    """Whether the shared ending of so many items stays. Each has ten words of its own. `in_all`
    are the same in every item, and `in_piece` are in the ending, which has twenty."""
    own = [range(10 * n, 10 * n + 10) for n in range(1, count + 1)]
    ending = [word for words in own for word in words[:in_piece]]
    ending = rare(*ending, *range(200, 220 - len(ending)))
    texts = [f"{rare(*words[: 10 - in_all], *range(in_all))} {ending}" for words in own]
    return texts_of(clean(items(texts, kind, **FEED))) == texts


def test_a_shared_sentence_stays_if_it_is_on_the_subject_of_its_items():
    assert stays(3, in_piece=4)
    assert stays(3, in_piece=4, kind=Message)
    assert stays(3, in_piece=2)
    assert not stays(3, in_piece=1)


def test_it_stays_if_a_feeds_items_are_on_one_subject_but_messages_are_alike_by_nature():
    assert stays(3, in_all=6)
    assert not stays(3, in_all=6, kind=Message)


def test_five_items_must_be_more_alike_than_four():
    assert stays(4, in_all=2)
    assert not stays(5, in_all=2)
    assert stays(5, in_all=8)


def test_the_titles_show_too_that_items_are_on_one_subject():
    documents = items(each("{text} " + NOTICE, 2), **FEED)
    documents = [replace(d, title=f"Marlow levee inquiry, day {d.id}") for d in documents]
    assert clean(documents) == documents


def test_one_related_item_among_several_does_not_save_a_notice():
    texts = [
        *NEWS[:3],
        "Readers subscribe to keep reading.",
    ]
    assert in_a_feed([f"{text} {NOTICE}" for text in texts]) == texts
    texts = [*NEWS[:3], "The lorry fire shut the harbour tunnel."]
    assert in_a_feed([f"{text} {NOTICE}" for text in texts]) == texts


def test_a_papers_ending_need_not_be_in_half_of_the_papers():
    assert texts_of(clean(items([*each("{text} " + NOTICE), *NEWS[3:]], Paper))) == NEWS


def test_sentences_with_a_figure_are_no_habit_if_their_other_words_differ():
    endings = ["Crews saved 12 drivers.", "Shops returned 400 boxes.", "It passes in 2031."]
    texts = [f"{text} {ending}" for text, ending in zip(NEWS, endings, strict=False)]
    assert in_a_feed(texts) == texts


def test_a_title_is_found_in_the_text_without_its_full_stop():
    titles = ["Lorry burns.", "Cheese recalled!"]
    documents = [
        Document(title, f"{text}\n\nThe post {title[:-1]} was first on Wire.", title, **FEED)
        for text, title in zip(NEWS, titles, strict=False)
    ]
    assert texts_of(clean(documents)) == NEWS[:2]


def test_a_sentence_of_one_word_between_two_habits_is_no_fields_value():
    texts = [f"{NOTICE} {word}! Thanks for your support." for word in ("Fire", "Flood", "Hail")]
    assert in_a_feed(texts) == ["Fire!", "Flood!", "Hail!"]


def test_a_clause_without_spaces_is_no_fields_value():
    clauses = ["港口隧道发生火灾", "乳品公司召回奶酪", "天文台发现新彗星"]
    assert in_a_feed([f"类型：{clause}：摘要：" for clause in clauses]) == [f"{clause}：" for clause in clauses]  # fmt: skip


def test_a_sentence_that_one_message_repeats_counts_once():
    texts = [f"{NEWS[0]} {NOTICE} {NOTICE}", f"{NEWS[1]} {NOTICE}", NEWS[2]]
    assert texts_of(clean(items(texts, Message))) == texts


def test_the_titles_of_files_show_that_their_ending_is_on_their_subject():
    documents = [Document(text, f"{text} The Marlow levee failed.", "Levee at Marlow") for text in NEWS[:3]]  # fmt: skip
    assert clean(documents) == documents
    assert texts_of(clean([replace(d, title=None) for d in documents])) == NEWS[:3]


def test_a_file_is_no_evidence_against_a_feeds_item():
    first, second = items(each("{text} " + NOTICE, 2), **FEED)
    documents = [first, replace(second, url=None)]
    assert clean(documents) == documents
