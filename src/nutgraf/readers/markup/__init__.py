"""HTML, Markdown and SGML, and the parsing that the XML formats share."""
