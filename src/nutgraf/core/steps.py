"""Work in steps, so that many small jobs can take each step together.

A processor's caches hold the code and the tables of one step of a summary, but not of all. Short
texts that go through a step one after another therefore take a quarter less time.
"""

from collections.abc import Generator, Iterator, Sequence
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
Steps: TypeAlias = Generator[None, None, Result]
"""A job that yields between its steps, and returns its result."""


def finish(job: Steps[Result]) -> Result:
    return next(finish_together([job]))


def finish_together(jobs: Sequence[Steps[Result]]) -> Iterator[Result]:
    """Their results in order. If one fails, its error is raised in the place of its result."""
    running = dict(enumerate(jobs))
    results: dict[int, Result] = {}
    errors: dict[int, Exception] = {}
    while running:
        for number, job in list(running.items()):
            try:
                next(job)
                continue
            except StopIteration as end:
                results[number] = end.value
            except Exception as error:
                errors[number] = error
            del running[number]
    for number in range(len(jobs)):
        if number in errors:
            raise errors.pop(number)
        yield results.pop(number)
