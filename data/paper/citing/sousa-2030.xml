<?xml version="1.0" encoding="UTF-8"?>
<!-- Fiction, model-written. -->
<article>
  <front><article-meta>
    <title-group><article-title>Early warning on the Tessel delta</article-title></title-group>
    <contrib-group>
      <contrib contrib-type="author"><name><surname>Sousa</surname></name></contrib>
    </contrib-group>
    <pub-date><year>2030</year></pub-date>
    <abstract><p>We report on five years of levee monitoring in a river delta.</p></abstract>
  </article-meta></front>
  <body>
    <sec><title>Introduction</title>
      <p>The delta has 900 kilometres of levees. Acoustic sensing on buried optical fibre
      [<xref ref-type="bibr" rid="r2">2</xref>] made continuous monitoring of long levees affordable
      for the first time. Failures were once counted only after the fact
      [<xref ref-type="bibr" rid="r1">1</xref>].</p>
    </sec>
  </body>
  <back><ref-list>
    <ref id="r1"><label>1</label><mixed-citation>Hask L (2019) A census of levee failures.
      Invented Geotechnics 3: 1-22.</mixed-citation></ref>
    <ref id="r2"><label>2</label><mixed-citation>Vale I, Orrin P (2027) Listening to levees with
      buried optical fibre. Journal of Imagined Hydraulics 13: 101-118.</mixed-citation></ref>
  </ref-list></back>
</article>
