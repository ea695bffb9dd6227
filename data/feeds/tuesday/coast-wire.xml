<?xml version="1.0" encoding="utf-8"?>
<!-- Fiction, model-written. -->
<rss version="2.0">
<channel>
<title>Coast Wire</title>
<link>https://coastwire.example/</link>
<item>
  <title>Marlow flood spreads as bridge is shut</title>
  <link>https://coastwire.example/flood-2</link>
  <pubDate>Tue, 11 Mar 2031 05:45:00 GMT</pubDate>
  <description>The Tarn River flood has now forced 1,200 people from their homes in Marlow. Engineers said the old stone bridge was not safe to cross. The army is bringing in drinking water.</description>
</item>
</channel>
</rss>
