"""nutgraf review"""

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, write
from nutgraf.render.extensions import choose_format
from nutgraf.render.json_text import to_json


@click.command(short_help="Group papers by theme, and say what each found.")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--themes", type=click.IntRange(1), metavar="N", help="Make N themes.  [default: chosen]"
)
@options.flag("sentences", default=2, help="The most sentences for each paper.")
@options.together(options.flag("language"), options.encoding, options.text_column)
@options.output(*options.SUMMARY_FORMATS)
def review(
    paths: tuple[str, ...],
    themes: int | None,
    sentences: int,
    language: str | None,
    encoding: str | None,
    text_column: str | None,
    form: str | None,
    output: str | None,
) -> None:
    """Group the papers in PATHS by theme, and say in a sentence or two what each did and found.

    PATHS are papers, folders of them, or a reference manager's exports with abstracts.
    """
    from nutgraf.papers.review import review_papers
    from nutgraf.readers.files import read_as_cluster
    from nutgraf.readers.source import ReadOptions
    from nutgraf.render.reviews import review_markdown, review_page, review_text

    check_output(output, list(paths))
    form = choose_format(form, output, options.SUMMARY_FORMATS)
    papers = read_as_cluster(paths, ReadOptions(encoding, text_column)).documents
    found = review_papers(papers, themes=themes, sentences=sentences, language=language)
    if form == "json":
        write(to_json(found.to_dict(), indent=2) + "\n", output)
    else:
        writers = {"html": review_page, "markdown": review_markdown, "text": review_text}
        write(writers[form](found), output)
