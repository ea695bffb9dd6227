"""The digest as a morning paper: what a story says, and where it stands."""

import dataclasses
import datetime
import json

import pytest
from support.feed_writers import rss

import nutgraf
from nutgraf import Document, NutgrafWarning


def item(outlet, title, text, hour=6, **fields):
    time = datetime.datetime(2031, 3, 3) + datetime.timedelta(hours=hour)
    url = f"https://{outlet.lower()}.example/{hour}/{title.replace(' ', '-')}"
    return Document(url, text, title, source=outlet, url=url, published=time, **fields)


def told_by(outlets, title, text):
    return [item(outlet, title, text) for outlet in outlets]


WAR = [
    *told_by("ABC", "Varia truce begins at dawn", "Guns fell silent as mediators watched, in the first pause of the war for six weeks."),
    *told_by("AB", "Varia hospital runs out of fuel", "Surgeons operate by torchlight and incubators have stopped, since the war cut deliveries."),
    *told_by("BC", "Envoys debate Varia sanctions", "Diplomats drafted an embargo on weapons and banking, hoping to shorten the war."),
    *told_by("AC", "Varia schools shelter refugees", "Families who fled the war sleep in classrooms, and teachers cook soup for them."),
]  # fmt: skip
CHESS = item("A", "Schoolgirl wins chess title", "Ines Varkey, 13, won the national championship.")
COMET = item("B", "Observatory finds a comet", "Astronomers in Córdoba can see it at dawn in June.")
CHEESE = item("C", "Dairy recalls goat cheese", "Fennick found listeria in 4,000 packs.")
LONE = [CHESS, COMET, CHEESE]


def headlines(stories):
    return [story.headline for story in stories]


def test_stories_on_one_matter_stand_together_under_a_name_that_they_have():
    stories = nutgraf.digest([CHESS, *WAR, COMET])
    assert [story.topic for story in stories] == ["Varia"] * 4 + [None] * 2
    assert stories[0].headline == "Varia truce begins at dawn"


def test_a_common_name_alone_makes_no_topic():
    others = [
        *told_by(
            "AB", "London opens a bridge", "Cyclists crossed the span after London cut a ribbon."
        ),
        *told_by("BC", "Influenza reaches London", "Doctors in London see many with a fever."),
        *told_by(
            "AC", "Tax plan splits cabinet", "Ministers quarrel about levies that London wants."
        ),
    ]
    assert {story.topic for story in nutgraf.digest(others)} == {None}


def test_one_topic_does_not_fill_the_top():
    stories = nutgraf.digest([*WAR, *LONE], top=3)
    assert headlines(stories) == [WAR[0].title, CHESS.title, COMET.title]
    assert len(nutgraf.digest(WAR, top=3)) == 3  # unless there is nothing else


def test_articles_break_a_tie_of_outlets():
    again = item("A", COMET.title, COMET.text, hour=7)
    pile = [*told_by("AB", CHESS.title, CHESS.text), *told_by("AB", COMET.title, COMET.text), again]
    assert headlines(nutgraf.digest(pile)) == [COMET.title, CHESS.title]


def test_shopping_copy_ranks_last():
    offer = told_by("ABC", "Tidal kettles are 40 percent off", "The steel kettle boils quickly.")
    assert headlines(nutgraf.digest([*offer, CHESS])) == [CHESS.title, offer[0].title]


def test_followed_stories_come_first_and_are_not_cut():
    stories = nutgraf.digest([*WAR, *LONE], follow=["cordoba", "Dairy"], top=1)
    assert headlines(stories) == [COMET.title, CHEESE.title, WAR[0].title]
    assert [story.topic for story in stories[:2]] == ["cordoba", "Dairy"]
    assert stories.left_out == 4


def test_a_title_counts_for_a_mention():
    (story,) = nutgraf.digest(LONE, mention="goat cheese")
    assert (story.headline, story.summary.text) == (CHEESE.title, CHEESE.text)


def test_a_query_ranks_the_stories_and_lengthens_none():
    usual = {story.headline: story.summary.text for story in nutgraf.digest([*WAR, *LONE])}
    stories = nutgraf.digest([*WAR, *LONE], query="listeria")
    assert stories[0].headline == CHEESE.title
    assert {story.headline: story.summary.text for story in stories} == usual
    with pytest.warns(NutgrafWarning, match="matches no story"):
        stories = nutgraf.digest([*WAR, *LONE], query="zebra")
    assert [(story.headline, story.summary.text) for story in stories] == list(usual.items())


def test_the_folders_of_an_opml_file_are_sections(run, save):
    outlines = ""
    for folder, article in (("Science", COMET), ("Food", CHEESE)):
        save(f"{folder}.rss", rss({"title": article.title, "description": article.text}))
        outlines += (
            f'<outline text="{folder}"><outline type="rss" xmlUrl="{folder}.rss"/></outline>'
        )
    feeds = save("feeds.opml", f'<opml version="2.0"><body>{outlines}</body></opml>')
    stories = json.loads(run("digest", feeds, "--format", "json").out)["stories"]
    assert [story["section"] for story in stories] == ["Science", "Food"]
    assert f"# Food\n\n## {CHEESE.title}" in run("digest", feeds, "--format", "markdown").out


LANDFALL = "Hurricane Orla struck the resort of Port Alder with violent winds and flooding rain."
FACTS = [
    "Power was cut to 500,000 homes across Kessel province, the grid operator Voltan said.",
    "A landslide blocked the highway to Brennholt, trapping 40 lorries overnight.",
    "President Lind sent 8,000 soldiers with bottled water and blankets.",
    "Insurers at Meridian expect claims worth 15 billion dollars.",
]
STORM = [
    item(f"Outlet{n}", "Hurricane Orla makes landfall", f"{LANDFALL} {fact}")
    for n, fact in enumerate(FACTS)
]


def test_other_outlets_add_their_facts_up_to_the_budget():
    (story,) = nutgraf.digest(STORM, words=200)
    assert story.summary.sentences[0].text == LANDFALL
    assert sorted(s.text for s in story.summary.sentences[1:]) == sorted(FACTS)
    assert len(nutgraf.digest(STORM, sentences=3)[0].summary.sentences) == 3
    assert len(nutgraf.digest(STORM, words=15)[0].summary.sentences) == 1


def test_the_recipe_says_how_teasers_were_chosen():
    assert nutgraf.digest([CHESS])[0].summary.filter == "off"


def test_patter_and_the_headline_again_are_left_out():
    news = "The studio Velmora will release its western in March."
    patter = "We all love movies, but let's be honest. Who has the time?"
    (story,) = nutgraf.digest([item("A", "A western is coming", f"{patter} {news}")])
    assert story.summary.text == news
    (story,) = nutgraf.digest([item("A", "Tram fares rise", "The tram fares are rising.")])
    assert (story.headline, story.summary.text) == ("Tram fares rise", "")


@pytest.mark.parametrize(
    "text", ["The mayor was convicted of bribery.", "The mayor is not on trial."]
)
def test_one_word_beyond_the_headline_is_told(text):
    (story,) = nutgraf.digest([item("A", "Mayor on trial for bribery", text)])
    assert story.summary.text == text


def test_a_running_story_is_told_once_as_a_timeline():
    steps = [
        ("Skerry dockers begin strike", "walked out at dawn"),
        ("Talks on Skerry dockers' strike collapse", "left the table angrily"),
        ("Court fines Skerry dockers over strike", "were fined by a judge"),
        ("Skerry dockers end strike with pay deal", "voted to return"),
    ]
    week = [
        item(outlet, title, f"Striking dockers in Skerry {deed}, {outlet} learned.", 24 * day + n)
        for day, (title, deed) in enumerate(steps)
        for n, outlet in enumerate(("Wire", "Post", "Radio"))
    ]
    story, other = nutgraf.digest([*week, CHESS])
    assert (len(story.documents), other.documents) == (12, (CHESS,))
    dates = [sentence.date for sentence in story.summary.sentences if sentence.dated]
    assert len(dates) == len(story.summary.sentences) > 1
    assert dates == sorted(dates)
    assert story.summary.sentences[-1].text == steps[-1][0]


@pytest.fixture
def morning(tmp_path):
    return lambda *articles: nutgraf.digest(articles, state=tmp_path / "state.db", expire=0)


def test_an_update_shows_the_earlier_headline(morning):
    morning(CHEESE)
    later = "Fennick found listeria in more packs of goat cheese, and shut its creamery."
    (story,) = morning(item("A", "Dairy widens goat cheese recall", later, hour=30))
    assert (story.status, story.earlier) == ("updated", CHEESE.title)


def test_other_news_of_the_same_place_is_no_update(morning):
    morning(item("A", "Puerto Varia gets water grant", "Puerto Varia will mend its old pipes, and lay a sewer under the market square."))  # fmt: skip
    (story,) = morning(item("B", "Six indicted in Puerto Varia", "Prosecutors in Puerto Varia allege a fraud by accountants who forged invoices.", hour=30))  # fmt: skip
    assert (story.status, story.earlier) == ("new", None)


@pytest.mark.parametrize(("days", "status"), [(1, "updated"), (5, "new")])
def test_a_like_event_after_days_of_silence_is_no_update(morning, days, status):
    morning(item("A", "Gunmen raid village in Varia", "Raiders stole cattle and burned granaries, farmers said."))  # fmt: skip
    later = item("B", "Gunmen raid market in Varia", "Traders fled as stalls were looted and cattle scattered.", hour=24 * days)  # fmt: skip
    assert morning(later)[0].status == status


def test_a_state_does_not_split_an_event(morning):
    morning(STORM[0])
    edit = item("Outlet0", STORM[0].title, f"{STORM[0].text} Schools are shut.")
    (story,) = morning(edit, *STORM[1:])
    assert (story.status, len(story.documents)) == ("updated", 4)


def test_a_toll_in_a_title_is_a_change_and_a_price_is_none(morning):
    text = "Rescuers dug through the mud of the landslide at Kessel."
    morning(item("A", "Kessel landslide kills 12", text))
    (story,) = morning(item("B", "Kessel landslide kills 19", f"{text} Dogs help.", hour=20))
    assert [(s.text[-2:], s.field) for s in story.changes[0]] == [("12", "title"), ("19", "title")]

    gifts = "The finest gifts for cooks cost under ${} this winter.".format
    morning(item("A", "Gifts for cooks", gifts(25)))
    (story,) = morning(item("A", "Presents for cooks", gifts(15), hour=20))
    assert (story.changes, story.summary.text) == ((), gifts(15))


def test_with_no_words_for_tolls_the_latest_report_stands_alone():
    early = item("A", "Drei Tote bei Brand in Elmby", "Bei einem Brand in der Papierfabrik von Elmby sind 3 Menschen gestorben.")  # fmt: skip
    late = item("B", "Brand in Elmby: Zahl der Toten steigt", "Nach dem Brand in der Papierfabrik von Elmby wurden 7 Leichen geborgen.", hour=14)  # fmt: skip
    (story,) = nutgraf.digest([late, early], words=200, language="de")
    assert (story.headline, story.summary.text) == (late.title, late.text)
    assert (story.changes, story.conflicts) == ((), ())


def test_an_edit_without_spaces_keeps_its_story_and_another_text_does_not(morning):
    (first,) = morning(
        Document("1", "青葉港の海底トンネルでトラックが燃える火事があり、3人が死亡しました。")
    )
    (edit,) = morning(
        Document("1", "青葉港の海底トンネルでトラックが燃える火事があり、5人が死亡しました。")
    )
    (other,) = morning(Document("1", "雲取天文台は新しいすい星を発見したと発表しました。"))
    assert (edit.story, len(edit.changes)) == (first.story, 1)
    assert other.status == "new"


DRILL = "Harbour pilots reject pay offer and plan weekend strike"
DRILL_AGAIN = (
    "Harbour pilots have rejected a pay offer and are planning a weekend strike in protest."
)


@pytest.mark.parametrize("outlets", ["A", "AB", "ABC"])
def test_a_lead_that_only_retells_its_headline_is_left_out(outlets):
    fact = "Ships would have to anchor outside the breakwater."
    (story,) = nutgraf.digest(told_by(outlets, DRILL, f"{DRILL_AGAIN} {fact}"))
    assert (story.headline, story.summary.text) == (DRILL, fact)


def test_what_leans_on_a_lead_that_was_left_out_goes_with_it():
    text = f"{DRILL_AGAIN} And that is bad for trade. It is also a surprise."
    assert nutgraf.digest(told_by("AB", DRILL, text))[0].summary.text == ""


def test_a_retelling_with_a_new_figure_is_told():
    lead = "Harbour pilots have rejected a pay offer of 6 percent and plan a weekend strike."
    assert nutgraf.digest(told_by("AB", DRILL, lead))[0].summary.text == lead


def test_a_lone_outlets_lead_needs_less_to_be_told_below_a_long_title():
    title = "Velmora finance minister Orla Brandt condemns escalating port violence"
    again = "The finance minister of Velmora, Orla Brandt, has condemned escalating port violence"
    more = f"{again} after angry dockers burned lorries and blocked the northern ferry terminal."
    assert nutgraf.digest(told_by("A", title, f"{again} in a speech."))[0].summary.text == ""
    assert nutgraf.digest(told_by("A", title, more))[0].summary.text == more
    assert nutgraf.digest(told_by("AB", title, more))[0].summary.text == ""


@pytest.mark.parametrize("ending", ["at three ports", "as in 2029"])
def test_a_year_or_a_number_in_words_does_not_make_a_retelling_news(ending):
    lead = f"Harbour pilots have rejected a pay offer and plan a weekend strike {ending}."
    assert nutgraf.digest(told_by("AB", DRILL, lead))[0].summary.text == ""


def test_talk_of_the_news_ranks_after_a_report_that_fewer_outlets_have():
    talk = told_by("ABC", "The harbour: a love story", "We all remember our first crossing.")
    report = told_by("DE", "Tram drivers call off strike", "Tram drivers won a rise, a union said.")
    stories = nutgraf.digest([*talk, *report])
    assert headlines(stories) == ["Tram drivers call off strike", "The harbour: a love story"]


def test_a_lone_outlets_lead_may_repeat_a_short_title():
    title = "Fire destroys sawmill"
    lead = "A fire destroyed the sawmill during the night."
    assert nutgraf.digest(told_by("A", title, lead))[0].summary.text == lead
    assert nutgraf.digest(told_by("AB", title, lead))[0].summary.text == ""


def test_an_article_with_no_source_is_an_outlet_of_its_own():
    def without_sources(articles):
        return [dataclasses.replace(article, source=None) for article in articles]

    fire = told_by("AB", "Fire destroys sawmill", "A fire destroyed the sawmill during the night.")
    first, second = nutgraf.digest(without_sources([CHESS, *fire]))
    assert (first.headline, first.summary.text) == (fire[0].title, "")  # as of two outlets
    assert second.headline == CHESS.title


def test_under_a_title_that_was_read_one_word_is_news(tmp_path):
    state = tmp_path / "state.db"
    nutgraf.digest([item("A", DRILL, DRILL_AGAIN)], state=state, expire=0)
    edit = DRILL_AGAIN.replace("are planning", "are not planning")
    (story,) = nutgraf.digest([item("A", DRILL, edit)], state=state, expire=0)
    assert (story.status, story.summary.text) == ("updated", edit)


@pytest.mark.parametrize(
    ("title", "is_added"),
    [
        ("Hurricane Orla makes landfall", True),
        ("Hurricane Orla landfall: President Lind sends soldiers with water and blankets", False),
    ],
)
def test_another_outlet_adds_nothing_that_a_title_has_as_the_news(title, is_added):
    other = item("Other", title, f"{LANDFALL} {FACTS[2]}", hour=5)
    (story,) = nutgraf.digest([STORM[0], STORM[3], other])
    assert story.headline == STORM[0].title
    assert (FACTS[2] in story.summary.text) == is_added


def test_one_outlets_explainer_stands_under_no_heading():
    text = "Historians trace the war to an old quarrel over a river and its salmon."
    for title, topic in (
        ("Why historians study Varia salmon", None),
        ("Historians study Varia salmon", "Varia"),
    ):
        stories = nutgraf.digest([*WAR, item("A", title, text)])
        assert {story.headline: story.topic for story in stories}[title] == topic


def storm_sentences(**marks):
    (story,) = nutgraf.digest(STORM, **marks)
    return [sentence.text for sentence in story.summary.sentences]


def test_a_mention_of_what_every_outlet_names_changes_nothing():
    assert storm_sentences(mention="Port Alder") == storm_sentences()


def test_every_outlets_fact_can_be_kept_or_mentioned():
    assert set(storm_sentences(keep=FACTS)) == {LANDFALL, *FACTS}
    assert set(storm_sentences(mention=["Voltan", "Brennholt", "Lind", "Meridian"])) >= set(FACTS)


def test_a_round_ups_other_items_do_not_decide_for_its_story():
    title = "Varia truce begins at dawn"
    text = "Guns fell silent in Varia as the truce began at dawn."
    briefing = item("D", f"Monday briefing: {title}", f"{text} Plus, a comet over Kessel.")
    pile = [*told_by("ABC", title, text), briefing]
    assert headlines(nutgraf.digest(pile, mute="Kessel")) == [title]
    assert nutgraf.digest(pile, follow="Kessel")[0].topic is None
    assert nutgraf.digest([briefing], follow="Kessel")[0].topic == "Kessel"


def test_a_teaser_that_is_over_the_budget_leaves_its_headline_alone():
    (story,) = nutgraf.digest([CHESS], words=3)
    assert (story.headline, story.summary.text) == (CHESS.title, "")
    assert story.summary.warnings == ()
