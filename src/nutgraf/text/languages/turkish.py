"""Turkish, and Azerbaijani, which is spelled alike."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import ClassVar

from nutgraf.text import traits
from nutgraf.text.languages.language import Language, any_of, dictionary_lines, words

_PART_OF_SPEECH = re.compile(r"P:\s*(\w+)")
_NEGATIVE_VERB = re.compile(
    r"..m(?:[ae](?:z(?:l[ae]r)?\Z|d[ıi](?:\Z|l|ğ)|y[ae]c[ae]|m[ıi]ş|m[ae]l)|[ıiuü]yor)"
)


class Azerbaijani(Language):
    def lower(self, text: str) -> str:
        return text.replace("I", "ı").lower()

    def without_clitics(self, folded: str) -> str:
        return folded.partition("'")[0]  # İzmir'deki


class Turkish(Azerbaijani):
    capitals_mark_names = True
    ordinals_take_a_stop = True

    stop_words = words(
        """acaba ama ancak artık aslında ayrıca az bana bazen bazı belki ben beni benim beri bile
        bir biraz birçok biri birkaç biz bize bizi bizim böyle böylece bu buna bunda bundan bunlar
        bunları bunların bunu bunun burada bütün çok çünkü da daha de değil diğer diye dolayı en
        eden ederek edildi edilen eğer etti fakat gibi göre hangi hatta hem hep hepsi her herkes
        hiç hiçbir için ile ilgili ise işte kadar karşı kendi kendine kendini ki kim mı mi mu mü
        nasıl ne neden nerede niçin niye o olan olarak oldu olduğu olduğunu olmak olması olup olur
        ona ondan onlar onları onların onu onun orada oysa önce öyle pek rağmen sadece sana sen
        senin siz size sizin sonra şey şimdi şöyle şu şunu tarafından tüm üzere var ve veya ya
        yani yine yok zaten zira"""
    )
    has_own_abbreviations = True
    abbreviations = words(
        """alb apt arş av bkz blv bşk cad doç dr dz ecz gen gör hz korg mah md müh no op org öğr
        örn prof sn sok st tel tuğg tümg uzm yar yrd yy yzb"""
    )
    word_kinds: ClassVar[Mapping[int, str]] = {
        traits.DAY: "pazartesi salı çarşamba perşembe cuma cumartesi pazar bugün dün yarın",
        traits.MONTH: "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
        traits.SPEECH_VERB: """açıkladı anlattı aktardı belirten belirterek belirtti bildirdi dedi
            demişti diyen diyor ekledi ifade kaydetti konuştu kullandı söyledi söylüyor vurguladı
            yazdı""",
        traits.PERSONAL: "ben bana benim biz bize bizim sen siz size sizin",
        traits.SELF_REFERENCE: "biz çalışma çalışmada",
        traits.NEGATION: "değil değildi değildir yok yoktu yoktur",
    }
    numbers: ClassVar[Mapping[str, int]] = dict(
        zip(
            """iki üç dört beş altı yedi sekiz dokuz otuz kırk elli altmış yetmiş seksen
            doksan""".split(),
            [*range(2, 10), *range(30, 100, 10)],
            strict=True,
        )
    )
    scales: ClassVar[Mapping[str, float]] = {"bin": 1e3, "milyon": 1e6}
    measures = words("gün km saat yaşında yaşındaki yıl")
    tolls: ClassVar[Mapping[str, str]] = {
        "dead": "hayatını kaybeden kaybetti ölen öldü ölü",
        "injured": "yaralandı yaralı",
        "missing": "kayıp",
        "displaced": "tahliye",
    }
    joins_questions = re.compile(r"(?:(?<=[dt][ıiuü])|(?<=[dt][ıiuü]r)|(?<=yor)),? ve ")
    opposites = (("düştü azaldı geriledi", "arttı yükseldi"), ("reddetti reddedildi", "kabul"))
    calls_off = re.compile(r"\b(?:iptal|vazgeç\w+|ertelen\w+)")
    question_kinds: ClassVar = {"amount": re.compile(r"\b(?:kaç|ne kadar|sayısı)\b")}
    asks_for_number = re.compile(r"\b(?:kaç|ne zaman|ne kadar|hangi (?:yıl|tarih))")
    preliminary_heading = re.compile(r"(?i)\b(?:önsöz|sunuş|teşekkür|içindekiler|hakkımızda)")
    summary_heading = re.compile(r"(?i)\b(?:özet|bulgular|sonuç|öneriler)")
    dangling_opening = re.compile(
        any_of(
            """aksine ama ancak ardından aynı ayrıca böyle böylece bu bun[adlu]\\w* burada çünkü
            daha_sonra dahası diğer dolayısıyla fakat halbuki hatta hem ise işte kısacası lakin
            nitekim o on[adlu]\\w* orada oysa öte_yandan öyle örneğin söz_konusu sonra şu şun\\w+
            üstelik ve veya yani yine yoksa zaten zira"""
        )
    )

    def traits_of(self, folded: Iterable[str]) -> Iterable[int]:
        folded = list(folded)
        listed = zip(super().traits_of(folded), map(_NEGATIVE_VERB.search, folded), strict=True)
        return (kinds | traits.NEGATION if negative else kinds for kinds, negative in listed)

    def noun_test(self) -> Callable[[str], bool]:
        roots = self._roots

        def is_noun(form: str) -> bool:
            """By the longest root that the word starts with. Only names take an apostrophe."""
            word = self.fold(form)
            if "'" in word:
                return form[0].isupper()
            known = (roots[word[:size]] for size in range(len(word), 1, -1) if word[:size] in roots)
            return next(known, form[0].isupper())

        return is_noun

    @cached_property
    def _roots(self) -> dict[str, bool]:
        """Root -> whether it is a noun. One with no part of speech is a noun or an infinitive."""
        roots: dict[str, bool] = {}
        for name in ("master-dictionary", "non-tdk"):
            for line in dictionary_lines("zeyrek", f"resources/tr/{name}.dict"):
                root = self.fold(line.partition("[")[0].strip())
                tagged = _PART_OF_SPEECH.search(line)
                if tagged:
                    noun = tagged[1] in ("Noun", "Prop")
                elif root.endswith(("mak", "mek")):
                    noun = False
                    root = root[:-3]
                else:
                    noun = True
                softened = root[:-1] + root[-1:].translate(str.maketrans("pçtk", "bcdğ"))
                for spelling in (root, softened):
                    roots[spelling] = roots.get(spelling, False) or noun
        return roots
