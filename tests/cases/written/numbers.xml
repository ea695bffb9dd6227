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
<article-title>Yeast in the Kelder vats</article-title>
</title-group>
</article-meta>
</front>
<body>
<p>Each vat held 3 × 10<sup>6</sup> cells and gave off CO<sub>2</sub>
over a floor of 40 m<sup>2</sup> in the first week. The brewers added 5
µg of Zn<sup>2+</sup> for every litre of H<sub>2</sub>O, which slowed
the loss to 10<sup>−3</sup> a day.</p>
<p>The oldest cask was dated by <sup>14</sup>C in its 21<sup>st</sup>
year of use.<xref ref-type="fn" rid="fn1">1</xref> The gain in yield was
real, with <inline-formula><alternatives>
<tex-math><![CDATA[p<0.01]]></tex-math>
<mml:math display="inline" xmlns:mml="http://www.w3.org/1998/Math/MathML"><mml:mrow><mml:mi>p</mml:mi><mml:mo>&lt;</mml:mo><mml:mn>0.01</mml:mn></mml:mrow></mml:math></alternatives></inline-formula>
at a dose of <inline-formula><alternatives>
<tex-math><![CDATA[2.5\times10^{4}]]></tex-math>
<mml:math display="inline" xmlns:mml="http://www.w3.org/1998/Math/MathML"><mml:mrow><mml:mn>2.5</mml:mn><mml:mo>×</mml:mo><mml:msup><mml:mn>10</mml:mn><mml:mn>4</mml:mn></mml:msup></mml:mrow></mml:math></alternatives></inline-formula>
spores and a slope of <inline-formula><alternatives>
<tex-math><![CDATA[\beta=0.3]]></tex-math>
<mml:math display="inline" xmlns:mml="http://www.w3.org/1998/Math/MathML"><mml:mrow><mml:mi>β</mml:mi><mml:mo>=</mml:mo><mml:mn>0.3</mml:mn></mml:mrow></mml:math></alternatives></inline-formula>
throughout.</p>
<p>The total loss was <inline-formula><alternatives>
<tex-math><![CDATA[\sum_{i=1}^{n}\frac{a_i+1}{b}]]></tex-math>
<mml:math display="inline" xmlns:mml="http://www.w3.org/1998/Math/MathML"><mml:mrow><mml:msubsup><mml:mo>∑</mml:mo><mml:mrow><mml:mi>i</mml:mi><mml:mo>=</mml:mo><mml:mn>1</mml:mn></mml:mrow><mml:mi>n</mml:mi></mml:msubsup><mml:mfrac><mml:mrow><mml:msub><mml:mi>a</mml:mi><mml:mi>i</mml:mi></mml:msub><mml:mo>+</mml:mo><mml:mn>1</mml:mn></mml:mrow><mml:mi>b</mml:mi></mml:mfrac></mml:mrow></mml:math></alternatives></inline-formula>
litres by the end of the season. Nobody at the brewery had expected so
clear a result from so small a change.</p>
</body>
<back>
<fn-group>
  <fn id="fn1">
    <label>1</label><p>A cooper measured it for us.</p>
  </fn>
</fn-group>
</back>
</article>
