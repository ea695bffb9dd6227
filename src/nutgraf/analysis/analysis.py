"""A parsed text with all that can be known of it, whatever is asked."""

from functools import cached_property

from nutgraf.analysis.cues.canned import find_canned_lines
from nutgraf.analysis.cues.centrality import Centrality, find_centrality
from nutgraf.analysis.cues.dated_lines import DatedLines, find_dated_lines
from nutgraf.analysis.cues.developments import Developments, find_developments
from nutgraf.analysis.cues.figures import Figures, find_figures
from nutgraf.analysis.cues.leaning import find_leaning
from nutgraf.analysis.cues.names import Names, find_names
from nutgraf.analysis.cues.negation import Denials
from nutgraf.analysis.cues.overtaken import Overtaken, find_overtaken
from nutgraf.analysis.cues.paper_parts import PaperParts, find_paper_parts
from nutgraf.analysis.cues.points import Points, find_points
from nutgraf.analysis.cues.position import Position, find_position
from nutgraf.analysis.cues.quotations import find_cut_quotations
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.piles import PileStory, find_stories
from nutgraf.analysis.scholarly.blemishes import count_blemishes
from nutgraf.analysis.scholarly.own_roles import OwnRoles, find_own_roles
from nutgraf.analysis.scholarly.reception import Reception, find_reception
from nutgraf.analysis.scholarly.usefulness import find_usefulness
from nutgraf.core.arrays import Bools, Floats


class Analysis(ParsedText):
    """What is true of the text. It never changes, so any number of requests may share it.

    Each cue is worked out on first use, by a function that returns a plain value.
    """

    @cached_property
    def stories(self) -> list[PileStory]:
        return find_stories(self, self.position)

    @cached_property
    def dated_lines(self) -> DatedLines:
        return find_dated_lines(self)

    @cached_property
    def developments(self) -> Developments:
        return find_developments(self, self.dated_lines)

    @cached_property
    def position(self) -> Position:
        return find_position(self)

    @cached_property
    def centrality(self) -> Centrality:
        return find_centrality(self, self.position)

    @cached_property
    def leaning(self) -> Floats:
        return find_leaning(self)

    @cached_property
    def names(self) -> Names:
        return find_names(self)

    @cached_property
    def figures(self) -> Figures:
        return find_figures(self)

    @cached_property
    def overtaken(self) -> Overtaken:
        return find_overtaken(self, self.position, self.figures)

    @cached_property
    def cut_quotations(self) -> Bools:
        return find_cut_quotations(self)

    @cached_property
    def denials(self) -> Denials:
        return Denials(self.tokens, self.language)

    @cached_property
    def canned(self) -> Bools:
        return find_canned_lines(self)

    @cached_property
    def points(self) -> Points:
        return find_points(self, self.canned, self.denials)

    @cached_property
    def paper_parts(self) -> PaperParts:
        return find_paper_parts(self, self.position)

    @cached_property
    def own_roles(self) -> OwnRoles:
        return find_own_roles(self, self.position, self.centrality, self.paper_parts)

    @cached_property
    def reception(self) -> Reception:
        return find_reception(self)

    @cached_property
    def usefulness(self) -> Floats:
        return find_usefulness(self, self.reception)

    @cached_property
    def blemishes(self) -> Floats:
        return count_blemishes(self)
