<?xml version="1.0" encoding="UTF-8"?>
<TEI xml:space="preserve" xmlns="http://www.tei-c.org/ns/1.0" xmlns:xlink="http://www.w3.org/1999/xlink">
	<teiHeader xml:lang="en">
		<fileDesc>
			<titleStmt><title level="a" type="main">Sand boils in winter</title></titleStmt>
			<publicationStmt><publisher/><date type="published" when="2029-02-11">11 February 2029</date></publicationStmt>
			<sourceDesc>
				<biblStruct>
					<analytic>
						<author><persName><forename type="first">Ana</forename><surname>Núñez</surname></persName></author>
						<author><persName><forename type="first">Jo</forename><surname>Brandt</surname></persName></author>
						<author><affiliation key="aff0"><orgName type="institution">Marlow Institute</orgName></affiliation></author>
						<title level="a" type="main">Sand boils in winter</title>
					</analytic>
					<monogr><title level="j">Cold Ground</title><imprint><date type="published" when="2029-02-11"/></imprint></monogr>
					<idno type="MD5">00000000000000000000000000000000</idno>
					<idno type="DOI">10.5555/thaw.7</idno>
				</biblStruct>
			</sourceDesc>
		</fileDesc>
		<encodingDesc><appInfo><application version="0.8.1" ident="GROBID" when="2031-02-03T10:05+0000"/></appInfo></encodingDesc>
		<profileDesc>
			<textClass><keywords><term>frost</term></keywords></textClass>
			<abstract>
<div xmlns="http://www.tei-c.org/ns/1.0"><p><s>Frost hides sand boils from inspectors.</s><s>We counted 31 of them in one thaw.</s></p></div>
			</abstract>
		</profileDesc>
	</teiHeader>
	<text xml:lang="en">
		<body>
<div xmlns="http://www.tei-c.org/ns/1.0"><head n="1">Introduction</head><p>Erosion causes half of all failures <ref type="bibr" target="#b0">[1]</ref>. Buried fibre hears leaks days before inspectors see them <ref type="bibr" target="#b1">[2]</ref>.<ref type="foot" target="#foot_0">1</ref></p></div>
<div xmlns="http://www.tei-c.org/ns/1.0"><head n="2">Results</head></div>
<div xmlns="http://www.tei-c.org/ns/1.0"><head n="2.1">Flow</head><p>The flow under the levee is</p><formula xml:id="formula_0">q = k h 2 L<label>(1)</label></formula><p>where the soil is frozen. It rose by 40% in the thaw.</p></div>
<figure xmlns="http://www.tei-c.org/ns/1.0" xml:id="fig_0"><head>Figure 1:</head><label>1</label><figDesc>A sand boil under ice.</figDesc></figure>
<note xmlns="http://www.tei-c.org/ns/1.0" place="foot" n="1" xml:id="foot_0"><p>The fibre was on loan.</p></note>
		</body>
		<back>
			<div type="acknowledgement"><div xmlns="http://www.tei-c.org/ns/1.0"><head>Acknowledgments</head><p>We thank the lock keepers.</p></div></div>
			<div type="references">
				<listBibl>
<biblStruct xml:id="b0">
	<monogr><title level="m" type="main">A handbook of dykes</title><author><persName><forename type="first">D</forename><surname>Hask</surname></persName></author><imprint><date type="published" when="2019"/></imprint></monogr>
</biblStruct>
<biblStruct xml:id="b1">
	<analytic>
		<title level="a" type="main">Listening to levees with buried optical fibre</title>
		<author><persName><forename type="first">I</forename><surname>Vale</surname></persName></author>
		<author><persName><forename type="first">P</forename><surname>Orrin</surname></persName></author>
	</analytic>
	<monogr><title level="j">Journal of Flood Works</title><imprint><biblScope unit="volume">12</biblScope><date type="published" when="2027">2027</date></imprint></monogr>
</biblStruct>
				</listBibl>
			</div>
		</back>
	</text>
</TEI>
