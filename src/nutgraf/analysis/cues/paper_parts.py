"""Which part of a paper each sentence is in, and which parts it resembles."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.cues.centrality import likeness
from nutgraf.analysis.cues.position import Position
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Floats, changes
from nutgraf.text import sections, traits
from nutgraf.text.sections import Part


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
    """Falls by a factor of e for each 150 words after the abstract."""
    like_abstract: Floats
    like_citances: Floats
    self_reference: Floats
    """The authors speak of their own work."""
    claim: Floats
    """They do so in the introduction or the conclusion."""


def find_paper_parts(parsed: ParsedText, position: Position) -> PaperParts:
    sentences, own = parsed.sentences, position.own
    abstract, results, citance = (
        1.0 * sentences.in_part(part) for part in (Part.ABSTRACT, Part.RESULTS, Part.CITANCE)
    )
    starts_section = changes(sentences.section) | changes(sentences.source)
    starts, section = starts_section.nonzero()[0], starts_section.cumsum() - 1
    headings = [sentences.heading(row) or "" for row in starts.tolist()]
    introduction, conclusion = (
        np.array(list(map(is_heading, headings)), dtype=float)[section]
        for is_heading in (sections.is_introduction, sections.is_conclusion)
    )
    distance = np.maximum(position.words_before - parsed.lengths @ abstract, 0)
    self_reference = 1.0 * (parsed.tokens.texts_with(traits.SELF_REFERENCE) & own)
    return PaperParts(
        abstract=abstract,
        introduction=introduction,
        results=results,
        conclusion=conclusion,
        citance=citance,
        section_early=own / np.sqrt(1 + np.arange(len(own)) - starts[section]),
        past_abstract=np.where(own, (1 - abstract) * np.exp(-distance / 150), 0),
        like_abstract=own * (1 - abstract) * likeness(parsed, abstract),
        like_citances=likeness(parsed, citance * sentences.emphasis),
        self_reference=self_reference,
        claim=self_reference * np.maximum(introduction, conclusion),
    )
