<?xml version="1.0" encoding="utf-8" ?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Archiving and Interchange DTD v1.2 20190208//EN"
                  "JATS-archivearticle1.dtd">
<article xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink" dtd-version="1.2" article-type="other">
<front>
<journal-meta>
<journal-id></journal-id>
<journal-title-group>
</journal-title-group>
<issn></issn>
<publisher>
<publisher-name></publisher-name>
</publisher>
</journal-meta>
<article-meta>
<title-group>
<article-title>Hedges shelter orchard bees</article-title>
</title-group>
<contrib-group>
<contrib contrib-type="author">
<string-name>Ines Vale</string-name>
</contrib>
<contrib contrib-type="author">
<string-name>Piet Orrin</string-name>
</contrib>
</contrib-group>
<pub-date date-type="pub" publication-format="electronic" iso-8601-date="2031-03-04">
<day>4</day>
<month>3</month>
<year>2031</year>
</pub-date>
<abstract>
Orchards with hedges kept twice as many wild bees through the winter.
</abstract>
</article-meta>
</front>
<body>
<sec id="introduction">
  <title>Introduction</title>
  <p>Wild bees have grown scarce in orchards (Hask 2019; Sato 2020). A
  hedge costs $40 a metre, or 55$ with a fence.</p>
  <disp-quote>
    <p>Growers in the valley call the hedge their cheapest worker.</p>
  </disp-quote>
</sec>
<sec id="results">
  <title>Results</title>
  <boxed-text>
    <p>Hedged orchards held 10<sup>3</sup> nests, with
    <inline-formula><alternatives>
    <tex-math><![CDATA[r^2=0.8]]></tex-math>
    <mml:math display="inline" xmlns:mml="http://www.w3.org/1998/Math/MathML"><mml:mrow><mml:msup><mml:mi>r</mml:mi><mml:mn>2</mml:mn></mml:msup><mml:mo>=</mml:mo><mml:mn>0.8</mml:mn></mml:mrow></mml:math></alternatives></inline-formula>
    across the valley.</p>
  </boxed-text>
  <def-list>
    <def-item>
      <term>Frost</term>
      <def>
        <p>Nests in hedges came through the hardest frost.</p>
      </def>
    </def-item>
  </def-list>
</sec>
<sec id="declaration-of-competing-interest">
  <title>Declaration of competing interest</title>
  <p>One author keeps bees for profit.</p>
</sec>
<sec id="availability-of-data-and-materials">
  <title>Availability of data and materials</title>
  <p>The counts may be had from the growers.</p>
</sec>
<sec id="references">
  <title>References</title>
</sec>
</body>
<back>
<ref-list>
  <ref-list>
    <ref id="ref-a">
      <element-citation publication-type="book">
        <person-group person-group-type="author">
          <name><surname>Hask</surname></name>
        </person-group>
        <source>Bees</source>
        <year iso-8601-date="2019">2019</year>
      </element-citation>
    </ref>
    <ref id="ref-b">
      <element-citation publication-type="book">
        <person-group person-group-type="author">
          <name><surname>Sato</surname></name>
        </person-group>
        <source>Hedges</source>
        <year iso-8601-date="2020">2020</year>
      </element-citation>
    </ref>
  </ref-list>
</ref-list>
</back>
</article>
