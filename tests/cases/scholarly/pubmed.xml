<?xml version="1.0" ?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle, 1st January 2025//EN" "pubmed_250101.dtd">
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">90000001</PMID>
    <DateCompleted><Year>2028</Year><Month>01</Month><Day>10</Day></DateCompleted>
    <Article PubModel="Print">
      <Journal>
        <JournalIssue CitedMedium="Internet"><Volume>12</Volume><PubDate><Year>2027</Year><Month>May</Month><Day>01</Day></PubDate></JournalIssue>
        <Title>Journal of flood works</Title>
      </Journal>
      <ArticleTitle>Listening to levees with <i>buried</i> optical fibre.</ArticleTitle>
      <Abstract>
        <AbstractText Label="BACKGROUND" NlmCategory="BACKGROUND">Most earthen levees fail from within.</AbstractText>
        <AbstractText Label="METHODS" NlmCategory="METHODS">We buried 14 km of fibre at $5 to $10 a metre.</AbstractText>
        <AbstractText Label="RESULTS" NlmCategory="RESULTS">It found 92% of leaks (<i>p</i>&lt;0.01) in 10<sup>6</sup> m<sup>3</sup> of sand near M&#xfc;hlbach.</AbstractText>
        <CopyrightInformation>© 2027 The Authors.</CopyrightInformation>
      </Abstract>
      <AuthorList CompleteYN="Y">
        <Author ValidYN="Y"><LastName>Vale</LastName><ForeName>Ines</ForeName><Initials>I</Initials></Author>
        <Author ValidYN="Y"><LastName>van Orrin</LastName><ForeName>Piet</ForeName><Initials>P</Initials></Author>
      </AuthorList>
    </Article>
    <CommentsCorrectionsList><CommentsCorrections RefType="CommentIn"><RefSource>J Flood Works. 2028</RefSource><PMID Version="1">90000009</PMID></CommentsCorrections></CommentsCorrectionsList>
  </MedlineCitation>
  <PubmedData>
    <ArticleIdList><ArticleId IdType="pubmed">90000001</ArticleId><ArticleId IdType="doi">10.5555/levee.2027_14</ArticleId></ArticleIdList>
  </PubmedData>
</PubmedArticle>
<PubmedBookArticle>
  <BookDocument>
    <PMID Version="1">90000002</PMID>
    <Book><BookTitle book="dykes">A handbook of dykes</BookTitle><PubDate><Year>2019</Year></PubDate></Book>
  </BookDocument>
</PubmedBookArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">90000003</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><MedlineDate>2029 Jan-Feb</MedlineDate></PubDate></JournalIssue></Journal>
      <ArticleTitle>Sand boils in winter.</ArticleTitle>
      <Abstract><AbstractText>Frost hides sand boils from inspectors. We counted 31 of them in one thaw.</AbstractText></Abstract>
      <AuthorList>
        <Author><LastName>Núñez</LastName></Author>
        <Author><LastName>Brandt</LastName></Author>
        <Author><LastName>Okoro</LastName></Author>
        <Author><CollectiveName>Thaw Study Group</CollectiveName></Author>
      </AuthorList>
    </Article>
  </MedlineCitation>
  <PubmedData>
    <ReferenceList><Reference><Citation>Lund K. Wet sand. 2020.</Citation><ArticleIdList><ArticleId IdType="doi">10.5555/other</ArticleId></ArticleIdList></Reference></ReferenceList>
  </PubmedData>
</PubmedArticle>
</PubmedArticleSet>
