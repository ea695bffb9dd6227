"""The other summarizers, each as a function from a cluster to the text of its summary."""

import re

from nutgraf import Cluster


class _Tokenizer:
    """sumy's own needs a download of NLTK data. This one is quicker, which favours sumy."""

    language = "english"

    def to_sentences(self, paragraph):
        return re.split(r"(?<=[.!?])\s+(?=[A-Z`\"])", paragraph)

    def to_words(self, sentence):
        return re.findall(r"[^\W\d_][\w'-]*", sentence)


def _joined(cluster: Cluster) -> str:
    return "\n\n".join(document.text for document in cluster.documents)


def _sumy(name: str):
    from importlib import import_module

    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    module = {"LexRank": "lex_rank", "Lsa": "lsa", "Luhn": "luhn"}[name]
    method = getattr(import_module(f"sumy.summarizers.{module}"), f"{name}Summarizer")
    summarizer = method(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")

    def summarize(cluster):
        def fill_budget(ranked):
            """The best sentences until they pass the budget; ROUGE cuts the excess."""
            chosen = []
            words = 0
            for info in ranked:
                if words < (cluster.budget or 100):
                    chosen.append(info)
                    words += len(str(info.sentence).split())
            return chosen

        document = PlaintextParser.from_string(_joined(cluster), _Tokenizer()).document
        return "\n".join(map(str, summarizer(document, fill_budget)))

    return summarize


def _summa():
    from summa.summarizer import summarize

    return lambda cluster: summarize(_joined(cluster), words=cluster.budget or 100)


def _lede():
    from lede import summarize

    # Its budget is in characters.
    return lambda cluster: str(summarize(_joined(cluster), max_length=7 * (cluster.budget or 100)))


def _nutgraf():
    from nutgraf import summarize

    return lambda cluster: summarize(cluster).text


def _findall():
    def floor(cluster):
        re.findall(r"\w+", _joined(cluster))
        return ""

    return floor


LOADERS = {
    "re.findall": _findall,
    "nutgraf": _nutgraf,
    "lede": _lede,
    "sumy Luhn": lambda: _sumy("Luhn"),
    "summa": _summa,
    "sumy LSA": lambda: _sumy("Lsa"),
    "sumy LexRank": lambda: _sumy("LexRank"),
}
