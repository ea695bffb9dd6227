"""Papers in XML, and the exports of reference managers and databases."""
