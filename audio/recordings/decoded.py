"""An open recording, whichever library decodes it, and the limits on what is opened."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import soundfile

from audio.samples import Samples

MAX_HOURS = 2
MAX_S = MAX_HOURS * 3600
# In a folder, a file with such a name that cannot be read deserves an error, and not to be passed over.
SUFFIXES = {
    *(f".{name.lower()}" for name in soundfile.available_formats()),
    *(".aac", ".aif", ".aifc", ".amr", ".m4a", ".mp2", ".mp3", ".oga", ".opus", ".snd", ".sph", ".wma"),
}


class BadRecording(ValueError):
    """The message names the file or folder, and what is wrong with it."""


class Unreadable(Exception):
    """The message is what follows the file's name, as in "is empty"."""


class Truncated(Unreadable):
    """Raised in place of the next block, once all that could be read has been."""


@dataclass(frozen=True)
class DecodedAudio:
    encoding: str
    rate: int
    channels: int
    seconds: float  # known before decoding, so that absurd input is refused at once
    blocks: Iterator[Samples]  # of a second or less, with a column for each channel
    warnings: list[str] = field(default_factory=list)  # whole once the blocks have been read
    truncation: str | None = None  # if it shows before decoding
