"""Recognises what a spreadsheet has put in place of an answer."""

import re

from chainmark.grader.patterns import deferred

_MONTHS = r"(?:jan|feb|f[eé]v|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nli]|aug|ago|ao[uû]|se[pt]|o[ck]t|nov|d[eéi][czs]|ene)"
DATE = deferred(
    rf"\d\d?[-./ ]+{_MONTHS}[a-z]?\.?(?:[-./ ]+\d+)?|{_MONTHS}[a-z]*[-./ ]+\d+(?:,? \d+)?|\d\d?月\d\d?日"
    r"|(?:\d\d?([-./])\d\d?\1(?:\d\d|\d{4})|\d{4}([-/])\d\d?\2\d\d?)(?:[ T][\d:]+)?",
    re.IGNORECASE,
)
# In every language an error is a hash sign and capitals. A row of hashes is a number too wide for its column.
_ERROR = deferred(r"(?<!\w)#[¿¡]?[^\W\d_a-z](?![a-z])|###|\bErr: ?\d{3}")


def holds_error(text: str) -> bool:
    return ("#" in text or "Err" in text) and bool(_ERROR.search(text))
