"""A client that keeps to a service's rate, and asks nothing twice."""

import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import quote, urlencode

from nutgraf.core.web import StatusError, fetch_patiently
from nutgraf.errors import InputError
from nutgraf.lookup.cache import Answer, cached_answer, keep_answer

Value = TypeVar("Value")

_MOST_REFUSALS = 3  # after these, the service is left alone for the rest of the look-up
_TRIES_TO_READ = 2  # Europe PMC now and then gives an empty answer for no reason
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
# For each service, over all look-ups of this process.
_turns: dict[str, threading.Lock] = defaultdict(threading.Lock)
_free_at: dict[str, float] = defaultdict(float)


@dataclass
class Client:
    """For one service, in one look-up."""

    name: str
    usual_url: str
    pause: float
    """The seconds between two requests."""
    headers: dict[str, str] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    has_answered: bool = False
    """Itself, and not by way of the cache."""
    is_left_alone: bool = False
    """It is taken to be down, so only the cache is asked."""
    _refusals_left: int = _MOST_REFUSALS

    def get(self, path: str, parse: Callable[[bytes], Value], **query: object) -> Value | None:
        """The answer as `parse` reads it. None if the service fails, or has no such thing."""
        return self.get_answer(
            path, lambda answer: None if answer.is_absent else parse(answer.body), **query
        )

    def get_answer(
        self, path: str, parse: Callable[[Answer], Value], **query: object
    ) -> Value | None:
        """As `get`, but `parse` is also given what the service says when it has no such thing."""
        base = os.environ.get(f"NUTGRAF_{self.name.upper().replace(' ', '_')}_URL", self.usual_url)
        url = f"{base.rstrip('/')}/{quote(path, safe='/:')}?{urlencode(query)}".rstrip("?")
        if answer := cached_answer(url):
            with suppress(*_UNREADABLE):
                return parse(answer)
        for _ in range(_TRIES_TO_READ):
            answer = self._ask(url)
            if answer is None:
                return None
            try:
                value = parse(answer)
            except _UNREADABLE:
                continue
            keep_answer(url, answer)
            self.has_answered = True
            return value
        self.failures.append("its answer could not be read")
        self._refusals_left -= 1
        return None

    def _ask(self, url: str) -> Answer | None:
        """None for a failure."""
        if self.is_left_alone:
            self.failures.append("it was not asked again")
            return None
        if self._refusals_left <= 0:
            return None
        try:
            return Answer(fetch_patiently(url, self._wait_for_turn, headers=self.headers).data)
        except StatusError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return Answer(error.body, is_absent=True)
            self.failures.append(str(error))
            # Europe PMC answers so for some texts, while it serves the others.
            if error.status != HTTPStatus.INTERNAL_SERVER_ERROR:
                self._refusals_left -= 1
        except InputError as error:
            self.failures.append(str(error))
            self._refusals_left = 0  # one that hangs or cannot be reached is not waited for again
        return None

    def _wait_for_turn(self) -> None:
        with _turns[self.name]:
            time.sleep(max(0, _free_at[self.name] - time.monotonic()))
            _free_at[self.name] = time.monotonic() + self.pause
