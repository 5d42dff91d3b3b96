"""Finds the numbers in an answer, among the names, working, units and notes that students put around them."""

import re
from fractions import Fraction

from msgspec import Struct

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.patterns import deferred
from chainmark.grader.reading import arrays, asides, clauses
from chainmark.grader.reading.arrays import Rows
from chainmark.grader.reading.spreadsheet import DATE
from chainmark.grader.reading.words import Unit, Vocabulary, vocabulary

Entries = tuple[Fraction | None, ...]

_NO_QUESTION = vocabulary(None)
_EQUALS = deferred(r"=>?|→|->|:(?!\d)|(?<=[^\d\s]):")
_EVENT = deferred(r"\bPr?\([^()]*\)", re.IGNORECASE)  # "P(X = 1)"
_IN_BRACKETS = deferred(r" ?([^()]*\d[^()]*?) \(([^()]+)\) ?")
_SCALED = deferred(r"\(?(-?(?:\d*\.|0,)?\d+(?:/\d+)?)\)? ?\*? ?([(\[].*[)\]])|([(\[].*[)\]])/(\d+)", re.DOTALL)
_GROUPED_DECIMALS = deferred(r"(?<!\d)0?[.,]\d{3}(?: \d{3})+(?: \d\d?)?(?![\d./]|,\d)")
_OUT_OF = r"(?<=\d) <out_of> (\d+(?:[,. ]\d{3}(?!\d))*)"
_ORDINAL = r"(?<=\d) ?<ordinals>(?![-+]?\d)"
_BETWEEN_ENTRIES = r"([,;\n\t]\s|[;\n\t]| <and> )"
_ALGEBRA = deferred(r"[^\W\d] ?[-+*/^]|[-+*/^\d] ?[^\W\d]\b")


def flat(rows: Rows) -> Entries:
    return tuple([entry for row in rows for entry in row])


class _Statement(Struct, frozen=True):
    """One place at which an answer gives numbers."""

    text: str
    readings: list[Rows]

    def of_size(self, size: int) -> list[Rows]:
        return [rows for rows in self.readings if len(flat(rows)) == size]


class _Finder(Struct, frozen=True):
    size: int
    thousands: bool
    words: Vocabulary
    unit: Unit

    @property
    def _ordered(self) -> bool:
        return self.size > 1 and bool(self.words.states)

    def _out_of(self, match: re.Match[str]) -> str:
        return "" if self.unit == "count" else "/" + re.sub(r"\D", "", match[1])

    def _without_times(self, text: str) -> str:
        """Take away "after 2 years" where it follows a value."""
        return self.words.after_steps.sub(lambda match: "" if match[1] and match.start() else match[0], text)

    def _bare(self, text: str) -> str:
        """Take away the words and units around numbers."""
        if self.unit in ("probability", "count"):
            text = self._without_times(text)
        text = self.words.pattern(_OUT_OF).sub(self._out_of, text)
        if self.unit == "whole":
            text = self.words.pattern(_ORDINAL).sub("", text)
        if self.size == 1:
            return self.words.trim(text, names=True).replace(" / ", "/")
        entries = self.words.pattern(_BETWEEN_ENTRIES).split(text)  # "3333 people, 1667 people"
        entries[::2] = [self.words.trim(entry, names=False) for entry in entries[::2]]
        return self.words.pattern(" <and> ").sub(", ", "".join(entries))

    def _read(self, side: str) -> _Statement:
        text = re.sub(r"(?:^|(?<=[,;] ))- (?=[\d.])", "-", self._bare(side.strip()).strip())
        text = _GROUPED_DECIMALS.sub(lambda match: match[0].replace(" ", ""), text)
        if text[:1] + text[-1:] == "<>":
            text = text[1:-1]
        scaled = _SCALED.fullmatch(text)
        if not scaled:
            return _Statement(side, arrays.readings(text, thousands=self.thousands))
        factor = arrays.number((scaled[1] or f"1/{scaled[4]}").replace(",", "."))
        inside = arrays.readings(scaled[2] or scaled[3], thousands=self.thousands)
        products = [[[x and x * factor for x in row] for row in rows] for rows in inside if len(flat(rows)) > 1]
        return _Statement(side, products)

    def _only_supports(self, statement: _Statement) -> bool:
        """Whether a figure measures something other than what was asked for, and so is no second answer."""
        found = statement.of_size(1)
        if self.size != 1 or not found or (x := found[0][0][0]) is None:
            return False
        counts_individuals = bool(self.words.individuals.search(statement.text))
        counts_steps = bool(self.words.steps.search(statement.text))
        if self.unit == "whole":
            return x.denominator != 1 or (counts_individuals and not counts_steps)
        if self.unit == "count":
            return 0 < x < 1 or (counts_steps and not counts_individuals)
        return self.unit == "probability" and x > 1 and (counts_individuals or counts_steps)

    def _obstacle(self, side: str) -> Unreadable:
        """Say why the place where the answer should be holds no numbers."""
        if any(DATE.fullmatch(entry.strip()) for entry in re.split(r"[;\t\n]", side)):
            return Unreadable("looks_like_date")
        if not re.search(r"\d", side):
            return Unreadable("not_a_number")
        if self._ordered and self.words.states_named(side):
            return Unreadable("unknown_labels")
        if asides.has_strange_words(side, self.words):
            return Unreadable("extra_words")
        if re.search(r"[\d)] ?[-+*^x] ?[\d(.]", side):
            return Unreadable("unevaluated")
        listed = [self._read(part).readings for part in self.words.pattern(", |;| <and> ").split(side)]
        return Unreadable("two_answers" if len(listed) > 1 and all(listed) else "not_a_number")

    def _result(self, side: str) -> list[_Statement]:
        """Read the last side, which may have a unit or a second figure in brackets."""
        bracketed = _IN_BRACKETS.fullmatch(side) if self.size == 1 else None
        parts = list(bracketed.groups()) if bracketed else [side]
        if bracketed and not self.words.trim(parts[1], names=True):
            parts.pop()
        found = [self._read(part) for part in parts]
        if not all(statement.readings for statement in found):
            raise self._obstacle(side)
        return [statement for statement in found if not self._only_supports(statement)] or found

    def _chain(self, text: str) -> list[_Statement]:
        """Read "name = working = answer", keeping each side that could itself be the answer."""
        *leads, last = _EQUALS.split(text)
        result = self._result(last)
        if len(leads) == 1 and not self._ordered and not self._only_supports(result[0]):
            asides.check_name(leads[0])
        found = []
        for index, side in enumerate(leads):
            statement = self._read(side)
            is_product = not statement.of_size(self.size) and re.search(r"[\d)\]] ?[(\[]", side)
            if not statement.readings or is_product:
                asides.check_lead(side, self.words, ordered=self._ordered, first=not index)
            elif not self._only_supports(statement):
                found.append(statement)
        return found + result

    def _premise(self, text: str) -> list[_Statement]:
        """Read what comes before "so". It is working, unless it ends in something that could be the answer."""
        asides.check_working(text, self.words, ordered=self._ordered)
        *leads, last = _EQUALS.split(text)
        statement = self._read(last)
        is_equation = any(_ALGEBRA.search(side) for side in leads)
        if is_equation or not statement.of_size(self.size) or self._only_supports(statement):
            return []
        return [statement]

    def _cut(self, side: str) -> tuple[str, str] | None:
        """Cut a side such as "0.45, 1 - p" after the value that it states, if that could be the answer."""
        if self._read(side).of_size(self.size):
            return None
        cuts = clauses.breaks(side, self.words.lexicon)
        return next((cut for cut in cuts if self._read(cut[0]).of_size(self.size)), None)

    def _clauses(self, text: str) -> list[str]:
        """Split text wherever a possible answer is followed by the start of another equation."""
        pieces = re.split(f"({_EQUALS.pattern})", _EVENT.sub(lambda match: match[0].replace("=", " "), text))
        found = [""]
        for side, sign in zip(pieces[:-1:2], pieces[1::2], strict=True):
            if cut := self._cut(side):
                found[-1] += cut[0]
                found.append(cut[1] + sign)
            else:
                found[-1] += side + sign
        found[-1] += pieces[-1]
        return found

    def _conclusion(self, text: str) -> list[_Statement]:
        """Read every clause. Only a complement, or a figure that measures something else, is set aside."""
        first, *later = self._clauses(text)
        found = self._chain(first)
        for clause in later:
            if self.size == 1 and clauses.is_complement(clause):
                asides.check_working(clause, self.words, ordered=False)
            else:
                found += self._chain(clause)
        if not later:
            return found
        return [statement for statement in found if not self._only_supports(statement)] or found

    def statements(self, text: str) -> list[_Statement]:
        *premises, conclusion = self.words.pattern(asides.CONCLUSION).split(text)
        earlier = [clause for premise in premises for clause in self._clauses(premise)]
        found = [statement for clause in earlier for statement in self._premise(clause)]
        for alternative in self.words.pattern(asides.ALTERNATIVE).split(conclusion):
            found += self._conclusion(alternative)
        return found


def _agree(first: Entries, second: Entries, count: bool) -> bool:
    """Whether two statements give one answer to different accuracies, as 2/3 and 0.667 do."""
    return all(
        a is not None and b is not None and THREE_FIGURES.agree(a, b, count=count)
        for a, b in zip(first, second, strict=True)
    )


def _of_another_size(statement: _Statement) -> list[Rows]:
    """The wrong number of entries is a mistake only if nothing else could be meant."""
    rows = statement.readings[0]
    square = len(rows) > 1 and all(len(row) == len(rows) for row in rows)
    could_be_decimals = not square and re.search(r"\d,-?\d+,\d", statement.text)
    sizes = {len(flat(each)) for each in statement.readings}
    if len(sizes) > 1 or could_be_decimals or re.search(r"\.\d+/", statement.text):
        raise Unreadable("ambiguous_commas")
    return statement.readings


def _has_fractions(rows: Rows) -> bool:
    return any(x is not None and x.denominator > 1 for x in flat(rows))


def find_numbers(
    text: str, size: int, *, thousands: bool, words: Vocabulary = _NO_QUESTION, unit: Unit = "count"
) -> list[Rows]:
    """Return the readings that have `size` entries; failing that, the one certain reading of another size."""
    if DATE.fullmatch(text):
        raise Unreadable("looks_like_date")
    if not (("(" in text or "[" in text) and _SCALED.fullmatch(text)):  # "1/3(2,1)" is not 1/3 and 2.1
        fitting = [rows for rows in arrays.readings(text, thousands=thousands) if sum(map(len, rows)) == size]
        if len(fitting) > 1 and words.lexicon.decimal_comma and "." in text:
            fitting.sort(key=_has_fractions)  # 1.200 is likelier to be 1200 than 1.2
        if fitting:
            return fitting
    statements = _Finder(size, thousands, words, unit).statements(asides.undecorated(text, words))
    fitting_each = [statement.of_size(size) for statement in statements]
    last = fitting_each[-1]
    for each in fitting_each[:-1]:
        if not any(_agree(flat(a), flat(b), thousands) for a in each for b in last):
            raise Unreadable("two_answers")
    if last:
        return [rows for each in fitting_each for rows in each]
    if size == 1:
        raise Unreadable("two_answers")
    return _of_another_size(statements[0])
