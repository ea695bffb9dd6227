"""From a PDF's characters to lines, and from lines to paragraphs."""
