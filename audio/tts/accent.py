"""An accent as data: which sounds change, and what happens to the rhythm and the voice."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

# The sounds of English as espeak-ng writes them, in its British and its American reading.
VOWELS = (
    "iː", "i", "ɪ", "ᵻ", "eː", "ɛ", "a", "æ", "ɑː", "ɒ", "ɔ", "ɔː", "oː", "ʊ", "uː", "ʌ", "ɐ", "ə", "ɚ", "ɜː",
    "eɪ", "aɪ", "ɔɪ", "aʊ", "əʊ", "oʊ", "iə", "eə", "ʊə",
)  # fmt: skip
CONSONANTS = (
    "p", "b", "t", "d", "k", "ɡ", "ʔ", "ɾ", "tʃ", "dʒ", "f", "v", "θ", "ð", "s", "z", "ʃ", "ʒ", "x", "h",
    "m", "n", "ŋ", "l", "ɹ", "w", "j",
)  # fmt: skip
PHONEMES = VOWELS + CONSONANTS

# What a keyboard has in place of these IPA signs.
_TYPED = str.maketrans("gr:", "ɡɹː")
_CLASSES = ("vowel", "consonant", "edge")


def _phoneme(text: str) -> str:
    phoneme = text.strip().translate(_TYPED)
    if phoneme not in PHONEMES:
        raise ValueError(f"unknown phoneme '{text[:20]}'. Choose from: {' '.join(PHONEMES)}")
    return phoneme


def _neighbour(text: str) -> str:
    try:
        return text.lower() if text.lower() in _CLASSES else _phoneme(text)
    except ValueError as error:
        raise ValueError(f"{error}, or {', '.join(_CLASSES)}") from None


def _sequence(text: str) -> str:
    return " ".join(map(_phoneme, text.split()))


def _listed(given: object) -> object:
    """One item needs no brackets, and a list with all of its lines commented out reads as null."""
    return () if given is None else (given,) if isinstance(given, str) else given


def _some(phonemes: tuple[str, ...]) -> tuple[str, ...]:
    # pydantic's min_length would also complain of a list whose one item is misspelt.
    if not phonemes:
        raise ValueError("name at least one phoneme")
    return phonemes


def _any_case(given: object) -> object:
    return given.lower() if isinstance(given, str) else given


_Syllable = Annotated[Literal["first", "last", "every"], BeforeValidator(_any_case)]
_Phonemes = Annotated[tuple[Annotated[str, AfterValidator(_phoneme)], ...], BeforeValidator(_listed)]
_Neighbours = Annotated[tuple[Annotated[str, AfterValidator(_neighbour)], ...], BeforeValidator(_listed)]


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Substitution(_Data):
    sound: Annotated[_Phonemes, AfterValidator(_some)]  # any of these
    becomes: Annotated[str, AfterValidator(_sequence)]  # phonemes parted by spaces; none drops the sound
    after: _Neighbours = ()
    before: _Neighbours = ()
    share: float = Field(1.0, ge=0, le=1)  # of the words that it fits, at full strength


class Accent(_Data):
    """Every amount is the one at full strength."""

    strength: float = Field(1.0, ge=0, le=1)
    substitutions: Annotated[tuple[Substitution, ...], BeforeValidator(_listed)] = ()
    stress: _Syllable | None = None  # the syllable of a word that takes it
    syllable_timing: float = Field(0.0, ge=0, le=1)  # how far strong and weak vowels are evened out
    pauses: float = Field(0.0, ge=0, le=1)  # the chance of a break after a stressed word
    tremor: float = Field(0.0, ge=0, le=3)  # semitones either way
    breathiness: float = Field(0.0, ge=0, le=1)  # the amplitude of the breath, against the voice's

    def at(self, strength: float | None) -> "Accent":
        return self if strength is None else self.model_copy(update={"strength": strength})
