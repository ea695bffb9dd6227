"""What the usual commands and environments of a paper mean for its text.

Arguments are spelled as pylatexenc spells them: * for a star, [ if optional, { if required.
"""


def _table(*rows: tuple[str, str]) -> dict[str, str]:
    return {name: arguments for arguments, names in rows for name in names.split()}


SILENT = _table(
    (
        "",
        """maketitle noindent indent centering raggedright raggedleft bf it em rm sf tt sc sl
        bfseries itshape rmfamily sffamily ttfamily scshape slshape upshape mdseries normalfont
        tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont relax
        protect sloppy fussy appendix appendices tableofcontents listoffigures listoftables / @ -
        frontmatter mainmatter backmatter onecolumn balance linenumbers nolinenumbers makeatletter
        makeatother allowbreak nobreak ! qed qedhere xspace unskip ignorespaces boldmath unboldmath
        singlespacing doublespacing onehalfspacing FloatBarrier IEEEpeerreviewmaketitle leavevmode
        phantomsection begingroup endgroup frenchspacing flushbottom raggedbottom
        IEEEdisplaynontitleabstractindextext""",
    ),
    ("[", "footnotemark authornotemark fnmark printbibliography pagebreak nopagebreak"),
    (
        "*[{",
        """label index vspace thanks includegraphics bibliographystyle nocite
        pagestyle thispagestyle pagenumbering color todo marginpar sout st keywords keyword email
        affiliation affil address institute inst orcid orcidID orcidlink ead cortext fntext corref
        fnref tnoteref tnotetext ccsdesc pacs titlerunning authorrunning IEEEauthorblockA caption
        IEEEauthorrefmark IEEEmembership authornote titlenote subtitle selectlanguage phantom
        hyphenation graphicspath hypersetup linespread enlargethispage stepcounter received
        icmltitlerunning icmlkeywords printAffiliationsAndNotice preprint deleted lstset
        lstinputlisting verbatiminput theoremstyle urlstyle captionsetup altaffiliation homepage
        IEEEcompsocitemizethanks Email shorttitle shortauthors acmSubmissionID""",
    ),
    (
        "[{{",
        """setlength addtolength setcounter addtocounter markboth fontsize rule captionof
        icmlaffiliation icmlcorrespondingauthor icmlsetsymbol numberwithin""",
    ),
    ("{{{", "addcontentsline definecolor"),
)
"""Commands that give no prose, and whose arguments hold none."""

STYLES = _table(
    (
        "{",
        """emph textbf textit textsl textsc textsf texttt textrm textup textmd textnormal text
        underline uline ul hl mbox hbox fbox centerline url nolinkurl path MakeUppercase fnm sur
        MakeLowercase uppercase lowercase IEEEauthorblockN IEEEtitleabstractindextext natexlab
        IEEEraisesectionheading mkbibemph Name""",
    ),
    ("[{", "added hyperref"),
    ("[[{", "makebox framebox"),
    ("[{{", "href textcolor colorbox foreignlanguage hyperlink raisebox scalebox bibinfo bibfield"),
    ("[[[{{", "parbox"),
)
"""Commands whose last argument is the text."""

SPACES = _table(
    ("", "newblock hfill enspace thinspace space nobreakspace"),
    ("*{", "hspace"),
    ("[", "linebreak"),
)
BREAKS = _table(
    ("", "par newpage clearpage cleardoublepage smallskip medskip bigskip vfill and And AND"),
)
HEADINGS = {
    "part": 1,
    "chapter": 1,
    "section": 2,
    "bmhead": 2,
    "subsection": 3,
    "subsubsection": 4,
    "paragraph": 5,
    "subparagraph": 6,
}
REFERENCES = _table(("*{", "ref eqref autoref cref Cref pageref nameref vref subref"))
CITATIONS = _table(
    (
        "*[[{",
        """cite citep citet citealp citealt citeauthor citeyear citeyearpar newcite shortcite Citet
        Citep parencite Parencite textcite Textcite autocite Autocite footcite supercite citenum
        onlinecite citeN citeA""",
    )
)
ACCENTS = _table(("{", "' ` \" ^ ~ = . c H k b d r u v"))
FRONT_MATTER = _table(
    ("*[{", "title Title icmltitle author Author date doi acmDOI acmYear abstract"),
    ("{{", "icmlauthor"),
    ("*[{", "footnote footnotetext"),
)
"""Commands whose text belongs elsewhere than where they stand."""
OTHERS = _table(
    ("*[", "\\"),
    ("", "newline"),
    ("[", "item twocolumn"),
    ("*{", "enquote textquote textsuperscript textsubscript ensuremath"),
    ("[{", "num si unit"),
    ("[{{", "nicefrac sfrac SI qty texorpdfstring IEEEPARstart lettrine"),
)
ARGUMENTS = {
    **SILENT, **STYLES, **SPACES, **BREAKS, **REFERENCES, **CITATIONS, **ACCENTS, **FRONT_MATTER,
    **OTHERS, **dict.fromkeys(HEADINGS, "*[{"),
}  # fmt: skip

SYMBOLS = dict(
    pair.split(":")
    for pair in """textless:< textgreater:> textbar:| textunderscore:_ textasciicircum:^ %:% S:§ P:¶
    pounds:£ euro:€ copyright:© slash:/ textbraceleft:{ textbraceright:} textminus:− dag:† ddag:‡
    textquotedbl:" LaTeX:LaTeX TeX:TeX BibTeX:BibTeX LaTeXe:LaTeX2e textellipsis:… degree:°
    textsterling:£ texttrademark:™ textapprox:≈ textpercent:% lbrack:[ rbrack:] onedot:.""".split()
)
"""Those that pylatexenc lacks or gets wrong."""
UNITS = dict(
    pair.split(":")
    for pair in """nano:n micro:µ milli:m centi:c kilo:k mega:M giga:G tera:T metre:m meter:m gram:g
    kilogram:kg second:s minute:min hour:h day:d litre:L liter:L mole:mol kelvin:K hertz:Hz watt:W
    joule:J volt:V ampere:A newton:N pascal:Pa tesla:T byte:B percent:% %:% celsius:°C per:/
    degreeCelsius:°C degree:° squared:² cubed:³ decibel:dB electronvolt:eV""".split()
)
"""Of the siunitx package."""

NOT_PROSE = """figure table tabular tabularx longtable wrapfigure wraptable sidewaystable algorithm
sidewaysfigure algorithmic tikzpicture picture keywords keyword IEEEkeywords CCSXML teaserfigure
deluxetable IEEEbiography IEEEbiographynophoto graphicalabstract listing""".split()
VERBATIM = "verbatim Verbatim lstlisting minted comment filecontents alltt".split()
DISPLAYED = """equation align alignat flalign eqnarray gather multline displaymath IEEEeqnarray
dmath""".split()
TITLED_ENVIRONMENTS = {
    "abstract": "Abstract",
    **dict.fromkeys(
        "ack acks acknowledgments acknowledgements acknowledgement".split(), "Acknowledgments"
    ),
}
ENVIRONMENT_ARGUMENTS = _table(
    ("[[[{", "minipage"), ("{", "multicols spacing otherlanguage"), ("{{", "list adjustwidth")
)
