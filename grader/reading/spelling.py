"""Rewrites the many ways of typing mathematics into one plain spelling, without changing any value.

Unicode's NFKC form is no use here: it turns 3333⅓ into 33331⁄3, and 10³ into 103.
"""

import re
import unicodedata
from collections.abc import Callable

RECURS = "\ue000"
"""Stands before the recurring digits of a decimal."""
AND = "\ue001"
"""Joins the whole part of a mixed number to its fraction."""

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ", "0123456789+-nT")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ₙ", "0123456789n")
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


def _vulgar(match: re.Match[str]) -> str:
    fraction = unicodedata.normalize("NFKD", match[2]).replace("⁄", "/")
    return match[1] + AND * bool(match[1]) + fraction + "*" * bool(match[3])


def _latex_fraction(match: re.Match[str]) -> str:
    top, bottom = (part if re.fullmatch(r"-?[\d.]+", part) else f"({part})" for part in (match[2], match[3]))
    return match[1] + AND * bool(match[1]) + f"{top}/{bottom}" + "*" * bool(match[4])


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
    ("[⁰¹²³⁴-⁹⁺⁻ⁿᵀ]+", lambda match: f"^({match[0].translate(_SUPERSCRIPTS)})"),
    ("[₀-₉ₙ]+", lambda match: f"_{match[0].translate(_SUBSCRIPTS)}"),
    (r"(\d?)([¼-¾⅐-⅞])(?=(\d?))", _vulgar),
    (r"(?<=\d)·(?=10 ?\^)", "*"),
    (r"(?<![.,/^\d])(\d+)·(?=\d+(?![\d.]))", r"\1."),
    ("·", "*"),
    ("\\d[\u0304\u0305\u0307](?:\\d*[\u0304\u0305\u0307])*", _dotted),
]
_WORDS: list[_Rule] = [
    (r"\{,\}", ","),
    (r"(?<=\d) ?(?:%|per ?cent\b)", "%"),
    (r"(?<=[\d.]) ?[x*] ?10 ?(?:\^|\*\*) ?(?:[({] ?([-+]?) ?(\d+) ?[)}]|([-+]?)(\d+)(?![\d.]))", r"e\1\2\3\4"),
    (r"(?<=\d) e(?=[-+]?\d)", "e"),
    (r"((?<!\d)\d+[.,]\d*|\.\d*)\((\d+)\)(?! ?\^)", rf"\1{RECURS}\2"),
    (r"([.,]\d{0,9}?)(\d{1,6}?)\2{1,9}(?:\.\.\.|…)? ?\(?(?:recurring|repeating|rec\b\.?|r\b)\)?", rf"\1{RECURS}\2"),
    (r"([.,]\d{0,30})(\d)(?:\.\.\.|…)? ?\(?(?:recurring|repeating|rec\b\.?|r\b)\)?", rf"\1{RECURS}\2"),
    (r"([.,]\d{0,9}?)(\d)\2{2,30}(?:\.\.\.|…)", rf"\1{RECURS}\2"),
    (r"(?<=\d)(?:\.\.\.|…)", ""),
]
_PLAIN = re.compile(r"[-0-9.,;/ \t\n()\[\]]*")


def _apply(rules: list[_Rule], text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def respell(text: str) -> str:
    plain = _PLAIN.fullmatch(text)
    if not plain:
        text = unicodedata.normalize("NFC", text).translate(_CHARACTERS).strip().removeprefix("'")
    if "  " in text:
        text = re.sub(" +", " ", text)
    if "\\" in text:
        text = _apply(_LATEX, text)
    if not text.isascii():
        text = _apply(_UNICODE, text)
    if not plain or "(" in text or ".." in text:
        text = _apply(_WORDS, text)
    # "2 / 3" is a fraction, but in "0.6 0.8 / 0.4 0.2" the slash ends a row.
    return (re.sub(r"(?<=\.\d)(\d*) / (?=\d*\.)| ?/ ?", _slash, text) if "/" in text else text).strip()
