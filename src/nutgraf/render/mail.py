"""A digest as an e-mail, for `sendmail -t`. Its bytes depend only on the digest and the time."""

import datetime
from email.message import EmailMessage
from email.policy import default
from email.utils import format_datetime

from nutgraf.core.checksum import checksum
from nutgraf.core.wording import counted
from nutgraf.errors import OptionError
from nutgraf.render.digests import digest_text, digest_title, with_news
from nutgraf.render.escaping import for_terminal
from nutgraf.render.pages import delivered_digest
from nutgraf.types.story import Digest

_LONGEST_SUBJECT = 120  # characters of the headline; an inbox shows fewer
_ID_DIGITS = 24


def check_addresses(flag: str, addresses: str) -> None:
    """Refuse what is no list of addresses, such as a text that would start another header."""
    try:
        parsed = default.header_factory("To", addresses)
        is_sound = parsed.addresses and all(own.username for own in parsed.addresses)
        is_sound = is_sound and all(own.addr_spec.isascii() for own in parsed.addresses)
    except Exception:  # the parser fails in many ways on what is no address
        is_sound = False
    if not is_sound or not addresses.isprintable() or "=?" in addresses:
        raise OptionError(f"{flag} must be an e-mail address, not '{for_terminal(addresses)}'")


def digest_mail(digest: Digest, now: datetime.datetime, to: str | None, sender: str | None) -> str:
    text = f"{digest_title(digest)}\n\n{digest_text(digest)}"
    own_id = checksum(f"{now.isoformat()} {to} {sender} {text}", _ID_DIGITS)
    message = EmailMessage()
    if sender:
        message["From"] = sender
    if to:
        message["To"] = to
    message["Subject"] = _subject(digest)
    message["Date"] = format_datetime(now)
    message["Message-ID"] = f"<{own_id}@nutgraf.invalid>"
    message["Auto-Submitted"] = "auto-generated"  # so that nobody's absence notice answers it
    message["X-Nutgraf-Stories"] = str(len(with_news(digest)))
    # Any other encoding may leave a line with only a full stop, at which sendmail stops reading.
    message.set_content(text, cte="base64")
    message.add_alternative(delivered_digest(digest), subtype="html", cte="base64")
    message.set_boundary(f"=_{own_id}")
    return message.as_string()


def _subject(digest: Digest) -> str:
    entries = with_news(digest)
    if not entries:
        return "Digest: nothing new"
    # A header takes "=?" for the start of encoded text, which could hold a line break.
    headline = for_terminal(entries[0].story.headline).replace("=?", "= ?")
    if len(headline) > _LONGEST_SUBJECT:
        headline = f"{headline[:_LONGEST_SUBJECT]}…"
    if others := len(entries) - 1:
        return f"{headline}, and {counted(others, 'more story', 'more stories')}"
    return headline
