<?xml version="1.0" encoding="utf-8"?>
<!-- Fiction, model-written. -->
<rss version="2.0">
<channel>
<title>Valley Post</title>
<link>https://valleypost.example/</link>
<item>
  <title>Central library to open on Sundays</title>
  <link>https://valleypost.example/library</link>
  <pubDate>Mon, 10 Mar 2031 05:00:00 GMT</pubDate>
  <description>The central library in Brennholt will open on Sundays from April, after a petition by students.</description>
</item>
</channel>
</rss>
