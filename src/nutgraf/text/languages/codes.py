"""The languages that can be named."""

# Each entry is an ISO 639 code, then the English names and other codes that stand for it.
_ENTRIES = """
    aa:afar ab:abkhazian af:afrikaans ak:akan am:amharic ar:arabic as:assamese ay:aymara
    az:azerbaijani ba:bashkir be:belarusian bg:bulgarian bh:bihari bi:bislama bn:bengali bo:tibetan
    br:breton bs:bosnian ca:catalan ceb:cebuano chr:cherokee co:corsican crs:seselwa cs:czech
    cy:welsh da:danish de:german dv:dhivehi dz:dzongkha ee:ewe el:greek en:english eo:esperanto
    es:spanish et:estonian eu:basque fa:persian fi:finnish fj:fijian fo:faroese fr:french fy:frisian
    ga:irish gaa gd:gaelic gl:galician gn:guarani gu:gujarati gv:manx ha:hausa haw:hawaiian
    he:hebrew:iw hi:hindi hmn:hmong hr:croatian ht:haitian hu:hungarian hy:armenian ia:interlingua
    id:indonesian ie:interlingue ig:igbo ik:inupiak is:icelandic it:italian iu:inuktitut ja:japanese
    jv:javanese:jw ka:georgian kha:khasi kk:kazakh kl:greenlandic km:khmer kn:kannada ko:korean
    kri:krio ks:kashmiri ku:kurdish ky:kyrgyz la:latin lb:luxembourgish lg:ganda lif:limbu
    ln:lingala lo:laothian loz:lozi lt:lithuanian lua:luba luo:luo lv:latvian mfe:mauritian
    mg:malagasy mi:maori mk:macedonian ml:malayalam mn:mongolian mr:marathi ms:malay mt:maltese
    my:burmese na:nauru ne:nepali new:newari nl:dutch no:norwegian:nynorsk:nb:nn nr:ndebele nso:pedi
    ny:nyanja oc:occitan om:oromo or:oriya os:ossetian pa:punjabi pam:pampanga pl:polish ps:pashto
    pt:portuguese qu:quechua raj:rajasthani rm:romansh rn:rundi ro:romanian ru:russian
    rw:kinyarwanda sa:sanskrit sco:scots sd:sindhi sg:sango si:sinhalese sk:slovak sl:slovenian
    sm:samoan sn:shona so:somali sq:albanian sr:montenegrin:serbian ss:siswant st:sesotho
    su:sundanese sv:swedish sw:swahili syr:syriac ta:tamil te:telugu tg:tajik th:thai ti:tigrinya
    tk:turkmen tl:tagalog:filipino:fil tlh:klingon tn:tswana to:tonga tr:turkish ts:tsonga tt:tatar
    tum:tumbuka tw:twi ug:uighur uk:ukrainian ur:urdu uz:uzbek ve:venda vi:vietnamese vo:volapuk
    war:waray wo:wolof xh:xhosa yi:yiddish yo:yoruba za:zhuang zh:chinese:chineset zu:zulu
"""
CODES = {name: entry.split(":")[0] for entry in _ENTRIES.split() for name in entry.split(":")}
