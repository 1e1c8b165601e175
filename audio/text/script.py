"""Raw text becomes the written words that a voice can say, sentence by sentence."""

import re
import unicodedata

# Synthesis time and memory grow faster than a sentence does, so run-on text is cut into pieces.
MAX_SENTENCE_CHARS = 300
MAX_WORD_CHARS = 80

_MARKUP = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"(?s)<think>.*?(?:</think>|\Z)", " "),
        (r"^[ \t]*```.*$", ""),
        (r"</?[A-Za-z][\w-]{0,30}(?: [^<>\n]{0,200})?/?>", " "),
        (r"!?\[([^\[\]\n]{0,200})\]\([^()\n]{0,500}\)", r"\1"),  # a link keeps its text
        (r"\[{1,2}[^\[\]\n\d]{0,40}\]{1,2}", " "),  # stage directions, and Piper's raw phonemes
        (r"^[ \t]*(?:#{1,6}|>|[-+*•]|\d{1,2}[.)])[ \t]+", ""),  # headings, quotes, list marks
        (r"[*`~]|(?<![\w@.])_+|(?<!_)_++(?![\w@])", ""),  # emphasis, but not the _ in j_doe@
        (r"[|\[\]{}<>\\^]", " "),
        (r"(?i)(\d ?[ap]\.?m\.?|:\d\d) ?[-–—] ?(?=\d\d?(?::\d\d| ?[ap]\.?m))", r"\1 to "),
        (r"[ \t]?—[ \t]?| [-–]{1,2} ", ", "),
        (r"[‘’]", "'"),
        (r"[“”]", '"'),
        (r"[‐‑–−]", "-"),
    ]
]
# Emoji and other pictures, their joiners and modifiers, and control characters.
_SILENT_CATEGORIES = {"So", "Sk", "Cc", "Cf", "Cs", "Co", "Cn", "Me", "Mn"}
_ABBREVIATION = re.compile(r"(?:Dr|Mrs?|Ms|St|Mt|vs|e\.g|i\.e)\.")
_HALF_DAY = re.compile(r"[ap]\.m\.$", re.IGNORECASE)
_SYMBOL_WORDS = {"&", "+", "=", "@", "%"}


def sentences(text: str) -> list[list[str]]:
    """The words to say, by sentence. Text with nothing to say gives no sentences."""
    return [sentence for line in _plain(text).splitlines() for sentence in _split(_words(line))]


def written_sentences(text: str) -> list[str]:
    return [" ".join(words) for words in sentences(text)]


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("°", " degrees ")
    text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in _SILENT_CATEGORIES)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return text


def _words(line: str) -> list[str]:
    words: list[str] = []
    for token in re.findall(rf"\S{{1,{MAX_WORD_CHARS}}}", line):
        if token in _SYMBOL_WORDS or any(c.isalnum() for c in token):
            words.append(token)
        elif words and token[0] in ".,;:!?" and words[-1][-1].isalnum():
            words[-1] += token[0]  # punctuation that a dropped emoji left standing alone
    return words


def _split(words: list[str]) -> list[list[str]]:
    found: list[list[str]] = [[]]
    for word, following in zip(words, [*words[1:], ""], strict=False):
        found[-1].append(word)
        if _ends_sentence(word, following) or len(" ".join(found[-1])) >= MAX_SENTENCE_CHARS:
            found.append([])
    return [sentence for sentence in found if sentence]


def _ends_sentence(word: str, following: str) -> bool:
    if _HALF_DAY.search(word):
        return following[:1].isupper()
    return word.rstrip("\"')").endswith((".", "?", "!")) and not _ABBREVIATION.fullmatch(word)
