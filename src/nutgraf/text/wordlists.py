"""Our own word lists for English and Turkish.

The stop lists hold function words only: the usual ones also drop "fire", "bill" and "state".
"""

STOP_WORDS = {
    "en": frozenset(
        """a about above across after again against all along already also although am among an
        and another any are aren't around as at be because been before being below between both
        but by can can't cannot could couldn't did didn't do does doesn't doing don't down during
        each either even ever every few for from further had hadn't has hasn't have haven't having
        he he'd he'll her here hers herself him himself his how however i i'd i'll i'm i've if in
        into is isn't it its itself just many may me might more most much must my myself neither
        no nor not now of off on once only onto or other others our ours ourselves out over own
        per same several shall she she'd she'll should shouldn't since so some still such than
        that the their theirs them themselves then there these they they'd they'll they're they've
        this those though through thus to too toward towards under until up upon us very via was
        wasn't we we'd we'll we're we've were weren't what when where whether which while who whom
        whose why will with within without won't would wouldn't yet you you'd you'll you're you've
        your yours yourself""".split()
    ),
    "tr": frozenset(
        """acaba ama ancak artık aslında ayrıca az bana bazen bazı belki ben beni benim beri bile
        bir biraz birçok biri birkaç biz bize bizi bizim böyle böylece bu buna bunda bundan bunlar
        bunları bunların bunu bunun burada bütün çok çünkü da daha de değil diğer diye dolayı en
        eden ederek edildi edilen eğer etti fakat gibi göre hangi hatta hem hep hepsi her herkes
        hiç hiçbir için ile ilgili ise işte kadar karşı kendi kendine kendini ki kim mı mi mu mü
        nasıl ne neden nerede niçin niye o olan olarak oldu olduğu olduğunu olmak olması olup olur
        ona ondan onlar onları onların onu onun orada oysa önce öyle pek rağmen sadece sana sen
        senin siz size sizin sonra şey şimdi şöyle şu şunu tarafından tüm üzere var ve veya ya
        yani yine yok zaten zira""".split()
    ),
}

# Abbreviations that never end a sentence, beyond those that sentencex knows.
ABBREVIATIONS = {
    "en": frozenset(
        """adm approx brig capt cf cmdr col dr e.g eq eqn eqs fig figs gen gov i.e lt maj messrs
        mr mrs ms msgr pfc pp prof pvt ref refs rep reps rev sect sen sens sgt spc supt tab v viz
        vol vs""".split()
    ),
    "tr": frozenset(
        """alb apt arş av bkz blv bşk cad doç dr dz ecz gen gör hz korg mah md müh no op org öğr
        örn prof sn sok st tel tuğg tümg uzm yar yrd yy yzb""".split()
    ),
}

SPEECH_VERBS = frozenset(
    """according acknowledged add added adding adds admitted announced argued argues asked called
    complained concluded declared described explained explains insisted noted notes quoted
    recalled replied reported said say saying says stated tell tells testified told warned warns
    writes wrote açıkladı anlattı aktardı belirten belirterek belirtti bildirdi dedi demişti diyen
    diyor ekledi ifade kaydetti konuştu kullandı söyledi söylüyor vurguladı yazdı""".split()
)

DAY_WORDS = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday today tonight tomorrow yesterday
    pazartesi salı çarşamba perşembe cuma cumartesi pazar bugün dün yarın""".split()
)

MONTHS = frozenset(
    """january february march april may june july august september october november december jan
    feb mar apr jun jul aug sep sept oct nov dec ocak şubat mart nisan mayıs haziran temmuz
    ağustos eylül ekim kasım aralık""".split()
)

NUMBER_WORDS = {
    word: value
    for words in (
        """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty""",
        "iki üç dört beş altı yedi sekiz dokuz",
    )
    for value, word in enumerate(words.split(), start=2)
} | {
    word: 10 * tens
    for words in (
        "thirty forty fifty sixty seventy eighty ninety",
        "otuz kırk elli altmış yetmiş seksen doksan",
    )
    for tens, word in enumerate(words.split(), start=3)
}

PERSONAL_WORDS = frozenset(
    "i me my we us our you your ben bana benim biz bize bizim sen siz size sizin".split()
)
