"""`functools.cached_property` as it is from Python 3.12 on.

That of 3.11 takes a lock that all instances share, so threads wait for each other's texts, and a
short summary spends a fiftieth of its time on it.
"""

import sys
from typing import TYPE_CHECKING, Any

__all__ = ["cached_property"]

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property:
        def __init__(self, find: Any) -> None:
            self.find, self.name, self.__doc__ = find, find.__name__, find.__doc__

        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.name] = self.find(instance)
            return value
