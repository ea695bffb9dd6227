"""What can be counted of the papers that cite one."""

from dataclasses import dataclass

from nutgraf.core.wording import counted


@dataclass(frozen=True, kw_only=True)
class CitationCounts:
    """Of the citances that nutgraf was given, less self-citations. There may be many more."""

    citances: int
    papers: int | None = None
    """None if the citances do not say which papers they are from."""
    dated_papers: int = 0
    """Those whose year is known."""
    first_year: int | None = None
    last_year: int | None = None
    using_or_comparing: int = 0
    """At least so many papers use it or compare with it."""

    def __str__(self) -> str:
        if self.papers is None:
            return f"From {counted(self.citances, 'citance')}."
        line = f"Cited by at least {counted(self.papers, 'paper')}{self._years()}."
        if self.using_or_comparing == 1:
            return f"{line} At least 1 uses it or compares with it."
        if self.using_or_comparing:
            return f"{line} At least {self.using_or_comparing:,} use it or compare with it."
        return line

    def _years(self) -> str:
        if not self.dated_papers:
            return ""
        if self.first_year == self.last_year:
            years = f"in {self.first_year}"
        else:
            years = f"from {self.first_year} to {self.last_year}"
        if self.dated_papers == self.papers:
            return f", {years}"
        return f", {self.dated_papers:,} of them {years}"
