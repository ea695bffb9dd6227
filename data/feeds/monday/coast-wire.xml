<?xml version="1.0" encoding="utf-8"?>
<!-- Fiction, model-written. -->
<rss version="2.0">
<channel>
<title>Coast Wire</title>
<link>https://coastwire.example/</link>
<item>
  <title>Flood forces 300 from homes in Marlow</title>
  <link>https://coastwire.example/flood</link>
  <pubDate>Mon, 10 Mar 2031 05:30:00 GMT</pubDate>
  <description>The Tarn River burst its banks overnight and forced 300 people from their homes in Marlow. Engineers said the old stone bridge was safe to cross.</description>
</item>
</channel>
</rss>
