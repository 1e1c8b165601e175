"""Why a model gave no reply. Each message is fit for a log, and so holds no key."""

import sys
from functools import cache

from packs.errors import BadInput


class Outage(Exception):
    """The call ends with no verdict, and a batch places it again."""


class QuotaSpent(Outage):
    """No call can succeed for now, so the command stops."""


class Refused(BadInput):
    """The key, the model's name or the server's set-up is wrong, so the command stops."""


class ContextOverflow(Exception):
    """The chat no longer fits the model. That is the agent's own limit, so the call is scored."""


@cache
def warn(text: str) -> None:
    """Once in a process."""
    print(f"warning: {text}", file=sys.stderr)
