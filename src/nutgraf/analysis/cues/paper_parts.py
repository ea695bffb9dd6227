"""Which part of a paper each sentence is in, and which parts it resembles."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.cues.centrality import likeness
from nutgraf.analysis.cues.position import Position
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Floats, changes
from nutgraf.text import sections, traits
from nutgraf.text.sections import Part

_FADING_WORDS = 150  # about the first paragraph of an introduction


@dataclass(frozen=True)
class PaperParts:
    """An entry a sentence, from 0 to 1. The first five say whether it is in that part."""

    abstract: Floats
    introduction: Floats
    results: Floats
    conclusion: Floats
    citance: Floats
    section_early: Floats
    """One over the root of its place in its section."""
    past_abstract: Floats
    """Falls by a factor of e for each `_FADING_WORDS` after the abstract."""
    like_abstract: Floats
    like_citances: Floats
    self_reference: Floats
    """The authors speak of their own work."""
    claim: Floats
    """They do so in the introduction or the conclusion."""


def find_paper_parts(parsed: ParsedText, position: Position) -> PaperParts:
    sentences = parsed.sentences
    own = position.own
    abstract = sentences.in_part(Part.ABSTRACT).astype(float)
    results = sentences.in_part(Part.RESULTS).astype(float)
    citance = sentences.in_part(Part.CITANCE).astype(float)
    starts_section = changes(sentences.section) | changes(sentences.source)
    starts = starts_section.nonzero()[0]
    section = starts_section.cumsum() - 1
    headings = [sentences.heading(row) or "" for row in starts.tolist()]
    introduction = np.array(list(map(sections.is_introduction, headings)), dtype=float)[section]
    conclusion = np.array(list(map(sections.is_conclusion, headings)), dtype=float)[section]
    distance = np.maximum(position.words_before - parsed.lengths @ abstract, 0)
    self_reference = (parsed.tokens.texts_with(traits.SELF_REFERENCE) & own).astype(float)
    return PaperParts(
        abstract=abstract,
        introduction=introduction,
        results=results,
        conclusion=conclusion,
        citance=citance,
        section_early=own / np.sqrt(1 + np.arange(len(own)) - starts[section]),
        past_abstract=np.where(own, (1 - abstract) * np.exp(-distance / _FADING_WORDS), 0),
        like_abstract=own * (1 - abstract) * likeness(parsed, abstract),
        like_citances=likeness(parsed, citance * sentences.emphasis),
        self_reference=self_reference,
        claim=self_reference * np.maximum(introduction, conclusion),
    )
