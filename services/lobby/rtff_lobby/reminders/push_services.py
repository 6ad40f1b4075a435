"""The push services that a subscription may name. A guest chooses the address, so nothing else is called."""

import re
from fnmatch import fnmatchcase

from rtff_shared.settings import words

# Chrome's two, Firefox's, Safari's and Edge's.
_BROWSERS_OWN = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
# Stricter than a URL, so that no parser can find another host in it.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)/[\w.~%:/?=&+,;!$*()-]*", re.ASCII)


def known_origins() -> list[str]:
    """Patterns, in which `*` stands for any text. Empty when push is switched off."""
    listed = [each.lower().rstrip("/") for each in words("RTFF_PUSH_SERVICES")] or _BROWSERS_OWN
    return [each if "://" in each else f"https://{each}" for each in listed if each != "none"]


def known_origin_of(endpoint: str) -> str | None:
    found = _ENDPOINT.fullmatch(endpoint)
    if found and any(fnmatchcase(found[1], pattern) for pattern in known_origins()):
        return found[1]
    return None


def service_of(origin: str) -> str:
    """The end of its name, which a service's many hosts share with each other and with their pattern."""
    return ".".join(origin.partition("://")[2].split(".")[-2:])
