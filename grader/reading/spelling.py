"""Rewrites the many ways of typing mathematics into one plain spelling, without changing any value.

Some spellings depend on what is expected: 0.2(2) and 0.3r recur among numbers, but are products in algebra.
Unicode's NFKC form is no use here: it turns 3333⅓ into 33331⁄3, and 10³ into 103.
"""

import re
import unicodedata
from collections.abc import Callable

from chainmark.grader.patterns import deferred
from chainmark.grader.reading import punctuation
from chainmark.grader.reading.lexicon import ENGLISH_WORDS, Lexicon

RECURS = "\ue000"
"""Stands before the recurring digits of a decimal."""
AND = "\ue001"
"""Joins the whole part of a mixed number to its fraction."""

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀⁱᵏᵐʳᵗˣ", "0123456789+-nTikmrtx")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ₙₖₘₜ", "0123456789nkmt")
_CHARACTERS = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **{
        ord(character): plain
        for characters, plain in {
            "−–—‐‑‒﹣": "-", "⁄∕÷": "/", "×✕⨯∗⋅∙": "*", "ᴇ⏨": "e", "’′`´": "'", "≈≃≅~≒": "=", "≥": ">=",
            "⇒➔⟶": "→", "٫。": ".", "、،": ",", "٪": "%", "⟨【⎡⎢⎣⎛⎜⎝": "[", "⟩】⎤⎥⎦⎞⎟⎠": "]",
            "\r\x0b\x0c\u2028": "\n", "$\u200b\u200e\u200f\ufeff": "",
            "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000": " ", RECURS + AND: "?",
        }.items()
        for character in characters
    },
    0xFF5E: "=",
}  # fmt: skip


def _mixed(whole: str, fraction: str, next_digit: str) -> str:
    """Keep a fraction apart from a whole part before it, and from a factor after it."""
    if whole:
        fraction = whole + AND + fraction
    return fraction + "*" if next_digit else fraction


def _vulgar(match: re.Match[str]) -> str:
    fraction = unicodedata.normalize("NFKD", match[2]).replace("⁄", "/")
    return _mixed(match[1], fraction, match[3])


def _latex_fraction(match: re.Match[str]) -> str:
    top, bottom = (part if re.fullmatch(r"-?[\d.]+", part) else f"({part})" for part in (match[2], match[3]))
    return _mixed(match[1], f"{top}/{bottom}", match[4])


def _slash(match: re.Match[str]) -> str:
    return "/" if match[1] is None else f"{match[1]} / "


def _dotted(match: re.Match[str]) -> str:
    return RECURS + re.sub(r"\D", "", match[0])


_Rule = tuple[str, str | Callable[[re.Match[str]], str]]
_LATEX: list[_Rule] = [
    (r"\\begin\{array\}\{[lcr| ]*\}|\\begin\{\w*matrix\}", "["),
    (r"\\end\{\w*(?:matrix|array)\}", "]"),
    (r"\\(?:begin|end)\{(?:cases|align\w*\*?)\}", ""),
    (r"\\\\", "\n"),
    (r"\\(?:left|right|displaystyle)\b|\\[()\[\]!]", ""),
    (r"\\[,;: ]|\\q?quad", " "),
    (r"\\(?:text|math\w\w|boxed|boldsymbol|vec)\{([^{}]*)\}", r"\1"),
    (r"\\(?:overline|bar)\{(\d+)\}", RECURS + r"\1"),
    (r"\\dot\{?(\d)\}?", "\\1\u0307"),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
    (r"\\[dt]?frac ?(\d)(\d)", r"\\frac{\1}{\2}"),
    (r"(\d?)\\[dt]?frac ?\{ ?([^{}]*?) ?\} ?\{ ?([^{}]*?) ?\}(?=([\d.]?))", _latex_fraction),
    (r"\\(?:times|cdot)", "*"),
    (r"\\approx", "="),
    (r"\\geq?", ">="),
    (r"\\(?:top|intercal)", "T"),
    (r"\\lambda", "λ"),
    (r"\\pi", "π"),
    (r"\\([%{}])", r"\1"),
]
_UNICODE: list[_Rule] = [
    (r"(?![0-9])\d", lambda match: str(int(match[0]))),
    ("(?<!\\d)([⁰¹²³⁴-⁹]+)/([₀-₉]+)", lambda m: f"{m[1].translate(_SUPERSCRIPTS)}/{m[2].translate(_SUBSCRIPTS)}"),
    ("⁻(?=[0-9.])", "-"),  # the negative sign of TI calculators
    ("[⁰¹²³⁴-⁹⁺⁻ⁿᵀⁱᵏᵐʳᵗˣ]+", lambda match: f"^({match[0].translate(_SUPERSCRIPTS)})"),
    ("[₀-₉ₙₖₘₜ]+", lambda match: f"_{match[0].translate(_SUBSCRIPTS)}"),
    (r"(\d?)([¼-¾⅐-⅞])(?=(\d?))", _vulgar),
    (r"(?<=\d)·(?=10 ?\^)", "*"),
    (r"(?<![.,/^\d])(\d+)·(?=\d+(?![\d.]))", r"\1."),
    ("·", "*"),
    ("\\d[\u0304\u0305\u0307](?:\\d*[\u0304\u0305\u0307])*", _dotted),
]
_SIGNS: list[_Rule] = [
    (r"\{,\}", ","),
    (r"(?<=\d) ?(?:%|<percent>)", "%"),
]
# Where the comma is the decimal mark, a raised dot always multiplies, and some write 0'6 and 4,25.10^-1.
_WITH_DECIMAL_COMMA: list[_Rule] = [
    (r"·|(?<=\d)\.(?=10(?: ?\^ ?[({]?[-+]?\d|[⁻¹²³⁴-⁹]))", "*"),
    (r"(?<=\d)'(?=\d)", ","),
]
_STANDARD_FORM: list[_Rule] = [
    (r"(?<=[\d.]) ?[x*] ?10 ?(?:\^|\*\*) ?(?:[({] ?([-+]?) ?(\d+) ?[)}]|([-+]?)(\d+)(?![\d.]))", r"e\1\2\3\4"),
    (r"(?<=\d) e(?=[-+]?\d+(?![\d.]| ?[=:]))", "e"),
]
_RECURRING_WORD = r"(?:\.\.\.|…)? ?\(?(?:<recurring>|r\b(?! ?[=:]))\)?"
_RECURRING: list[_Rule] = [
    (r"((?<!\d)\d+[.,]\d*|\.\d*)\((\d+)\)(?! ?\^)", rf"\1{RECURS}\2"),
    (rf"([.,]\d{{0,9}}?)(\d{{1,6}}?)\2{{1,9}}{_RECURRING_WORD}", rf"\1{RECURS}\2"),
    (rf"([.,]\d{{0,30}})(\d){_RECURRING_WORD}", rf"\1{RECURS}\2"),
]
_ALL_RECURRING: list[_Rule] = [(rf"([.,])(\d{{2,9}}){_RECURRING_WORD}", rf"\1{RECURS}\2")]
_SURELY_RECURRING: list[_Rule] = [(r"(?:(?<=\.)|(?<=\b0,))\((\d+)\)", rf"{RECURS}\1")]
_RUNNING_ON: list[_Rule] = [(r"([.,]\d{0,9}?)(\d)\2{2,30}(?:\.\.\.|…)", rf"\1{RECURS}\2")]
_ELLIPSIS: list[_Rule] = [(r"(?<=\d)(?:\.\.\.|…)", "")]
_PLAIN = deferred(r"[-0-9.,;/_ \t\n()\[\]]*")


def _apply(rules: list[_Rule], text: str, lexicon: Lexicon = ENGLISH_WORDS) -> str:
    for pattern, replacement in rules:
        text = lexicon.pattern(pattern).sub(replacement, text)
    return text


def _slashes(text: str) -> str:
    """Close up "2 / 3", which is a fraction. In "0.6 0.8 / 0.4 0.2" the slash ends a row."""
    if " /" in text or "/ " in text:
        text = re.sub(r"(?<=[.,]\d)(\d*) / (?=\d*\.|0,\d)| ?/ ?", _slash, text)
    return text.strip()


def _symbols(text: str, lexicon: Lexicon) -> str:
    """Respell what means the same in every kind of answer."""
    text = unicodedata.normalize("NFC", text).translate(_CHARACTERS).strip().removeprefix("'")
    if "  " in text:
        text = re.sub(" +", " ", text)
    if "\\" in text:
        text = _apply(_LATEX, text)
    if lexicon.decimal_comma:
        text = _apply(_WITH_DECIMAL_COMMA, text)
    if not text.isascii():
        text = _apply(_UNICODE, text)
    return _apply(_SIGNS, text, lexicon)


def bare_spelling(text: str) -> str | None:
    """Return the spelling of text that is only figures and separators, as most answers are."""
    if _PLAIN.fullmatch(text) and "(" not in text and ".." not in text and not punctuation.has_two_meanings(text):
        return _slashes(re.sub(" +", " ", text) if "  " in text else text)
    return None


def _recurring_spellings(text: str, lexicon: Lexicon) -> list[str]:
    text = _apply(_STANDARD_FORM, _symbols(text, lexicon))
    likeliest = _apply(_RECURRING + _RUNNING_ON + _ELLIPSIS, text, lexicon)
    if likeliest == text:
        return [_slashes(text)]
    # "0.27 recurring" may repeat both digits, "0.777..." may go on 0.7771, and the R of "0.3 R" may be a state.
    others = [_apply(rules + _ELLIPSIS, text, lexicon) for rules in (_ALL_RECURRING + _RECURRING, [])]
    return list(dict.fromkeys(map(_slashes, [likeliest, *others])))


def number_spellings(text: str, lexicon: Lexicon) -> list[str]:
    """Return the plain spellings of text that holds numbers, the likeliest first."""
    texts = [way for each in punctuation.with_leading_zeros(text) for way in _recurring_spellings(each, lexicon)]
    return list(dict.fromkeys(way for each in texts for way in punctuation.with_thousands_in_fractions(each, lexicon)))


def algebra_spellings(text: str, lexicon: Lexicon) -> list[str]:
    """Return the plain spellings of a formula or of equations, in which every letter and bracket is algebra."""
    texts = [text, re.sub(r"(?<=[1-9])·|(?<=\d0)·", "*", text)]  # 3·2^n may be a product
    texts = [_symbols(way, lexicon) for each in texts for way in punctuation.with_leading_zeros(each)]
    for ways in (punctuation.with_thousands, punctuation.with_dots_as_products):
        texts = [way for each in dict.fromkeys(texts) for way in ways(each, lexicon)]
    rules = _SURELY_RECURRING + _RUNNING_ON + _ELLIPSIS
    return [_slashes(_apply(rules, each)) for each in dict.fromkeys(texts)]


def respell(text: str) -> str:
    return bare_spelling(text) or _recurring_spellings(text, ENGLISH_WORDS)[0]
