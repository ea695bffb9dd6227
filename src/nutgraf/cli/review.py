"""nutgraf review"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, note, with_progress, write
from nutgraf.render.extensions import choose_format
from nutgraf.render.json_text import to_json
from nutgraf.types.documents import Cluster, as_paper

if TYPE_CHECKING:
    from nutgraf.types.review import Review

_FORMATS = (*options.SUMMARY_FORMATS, "csv", "latex")


@click.command(short_help="Group papers by theme, and say what each found.")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--themes", type=click.IntRange(1), metavar="N", help="Make N themes.  [default: chosen]"
)
@options.flag("sentences", default=2, help="The most sentences for each paper.")
@options.flag("query", help="What you are working on. The nearest themes and papers come first.")
@click.option(
    "--fetch-citances",
    is_flag=True,
    help="Look up online what others say of each paper that has a DOI or an arXiv id.",
)
@options.together(options.flag("language"), options.encoding, options.text_column)
@options.output(*_FORMATS)
def review(
    paths: tuple[str, ...],
    themes: int | None,
    sentences: int,
    query: str | None,
    fetch_citances: bool,
    language: str | None,
    encoding: str | None,
    text_column: str | None,
    form: str | None,
    output: str | None,
) -> None:
    """Group the papers in PATHS by theme, and say what each found and what it is cited for.

    PATHS are papers, folders of them, a reference manager's exports with abstracts, or cluster
    files with citances.
    """
    from nutgraf.lookup.many import with_fetched_citances
    from nutgraf.papers.review import review_papers
    from nutgraf.readers.datasets.paper_sets import read_papers
    from nutgraf.readers.source import ReadOptions

    check_output(output, list(paths))
    form = choose_format(form, output, _FORMATS)
    papers = read_papers(paths, ReadOptions(encoding, text_column))
    fetch = partial(with_fetched_citances, progress=with_progress)
    found = review_papers(
        papers,
        themes=themes,
        sentences=sentences,
        language=language,
        query=query,
        fetch_citances=fetch if fetch_citances else None,
    )
    write(_written(found, form, papers), output)


def _written(found: "Review", form: str, papers: list[Cluster]) -> str:
    from nutgraf.render.outlines import review_latex, review_markdown
    from nutgraf.render.reviews import review_csv, review_page, review_text

    if form == "json":
        return to_json(found.to_dict(), indent=2) + "\n"
    if form == "latex":
        return review_latex(found, _bibliographies(papers))
    writers = {
        "csv": review_csv,
        "html": review_page,
        "markdown": review_markdown,
        "text": review_text,
    }
    return writers[form](found)


def _bibliographies(papers: list[Cluster]) -> list[str]:
    """The names of the files that the keys are from. What is made for sharing names no folder."""
    from nutgraf.render.outlines import bibliography_name

    names = []
    for cluster in papers:
        first = as_paper(cluster.documents[0])
        if any(as_paper(document).key for document in cluster.documents):
            file = Path(first.id.rpartition("#")[0] or first.id)
            name = bibliography_name(file.stem)
            if file.name != f"{name}.bib":
                note(f"BibTeX will look for {file.name} as {name}.bib")
            names.append(name)
    return names
