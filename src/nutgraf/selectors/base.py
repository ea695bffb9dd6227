"""What a selector is, and what it declares of itself."""

from dataclasses import dataclass
from typing import Protocol

from nutgraf.selectors.problem import Problem, Selection


class UsersSelector(Protocol):
    """Anything with this method can be passed as `selector=`. It may also set `uses_weights`."""

    def select(self, problem: Problem) -> Selection: ...


class Selector:
    uses_weights = True
    """False for a method that ranks sentences by its own measure. It is then offered every
    well-formed sentence, not only the heaviest."""
    takes_constraints = False
    """It reads the whole Problem. Any other selector is given a plain one."""
    gives_bound = False
    """Its selections carry a proven bound, so `--check` has nothing to add."""

    @property
    def name(self) -> str:
        """For output, unless the table of selectors has a name for it."""
        return type(self).__name__

    def select(self, problem: Problem) -> Selection:
        raise NotImplementedError


@dataclass(frozen=True)
class _Adopted(Selector):
    own: UsersSelector
    uses_weights: bool

    @property
    def name(self) -> str:
        return type(self.own).__name__

    def select(self, problem: Problem) -> Selection:
        return self.own.select(problem)


def adopt(own: UsersSelector) -> Selector:
    """A user's object, with the defaults for whatever it does not declare."""
    if isinstance(own, Selector):
        return own
    return _Adopted(own, uses_weights=getattr(own, "uses_weights", True))
