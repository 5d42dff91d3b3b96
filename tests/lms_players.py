"""Small scorers for Moodle's cloze blanks and QTI 2.1 items, written from the formats and sharing no code with ours."""

import html
import re
from fractions import Fraction

from lxml import etree

BLANK = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE):(.*?)(?<!\\)\}")
# Older versions of Moodle read only a whole percentage.
ALTERNATIVE = re.compile(r"(=|%\d+%)((?:[^#\\]|\\.)+)(?:#(.*))?")


def alternatives(body):
    for text in body.split("~"):
        credit, answer, feedback = ALTERNATIVE.fullmatch(text).groups()
        share = Fraction(1) if credit == "=" else Fraction(int(credit.strip("%")), 100)
        yield share, answer, html.unescape(re.sub(r"\\([}#])", r"\1", feedback or ""))


class Cloze:
    """Some of a question's blanks. Each is marked alone, by the first alternative that matches."""

    def __init__(self, blanks):
        self.weights = [int(weight) for weight, _, _ in blanks]
        self.blanks = [[self._test(kind, *each) for each in alternatives(body)] for _, kind, body in blanks]

    @staticmethod
    def _test(kind, share, answer, feedback):
        if kind == "MULTICHOICE":
            return answer.__eq__, share, feedback
        centre, reach = map(float, answer.split(":"))
        reach += 1e-14 * max(abs(centre), reach)
        return (lambda text: centre - reach <= float(text) <= centre + reach), share, feedback

    def each(self, typed):
        return [
            next(((share, feedback) for matches, share, feedback in blank if text and matches(text)), (0, ""))
            for blank, text in zip(self.blanks, typed, strict=True)
        ]

    def mark(self, typed):
        """Return the share of these blanks' marks that is earned, and the feedback shown."""
        marked = self.each(typed)
        earned = sum(weight * share for weight, (share, _) in zip(self.weights, marked, strict=True))
        return Fraction(earned, sum(self.weights)), {feedback for _, feedback in marked if feedback}


def _logic(values, decider):
    if decider in values:
        return decider
    return None if None in values else not decider


STRICT = {
    "gte": lambda a, b: a >= b,
    "lte": lambda a, b: a <= b,
    "match": lambda a, b: a == b,
    "not": lambda a: not a,
    "sum": lambda *values: sum(values),
    "divide": lambda a, b: a / b if b else None,
}


def _compiled(node):
    """Turn an expression into a function of the variables. None stands for NULL."""
    tag, operands = etree.QName(node).localname, list(map(_compiled, node))
    if tag == "baseValue":
        value = float(node.text) if node.get("baseType") == "float" else node.text
        return lambda _: value
    if tag == "variable":
        name = node.get("identifier")
        return lambda variables: variables[name]
    if tag in ("and", "or"):
        operate = lambda values: _logic(values, tag == "or")  # noqa: E731
    elif tag == "isNull":
        operate = lambda values: values[0] is None  # noqa: E731
    else:
        operate = lambda values: None if None in values else STRICT[tag](*values)  # noqa: E731
    return lambda variables: operate([operand(variables) for operand in operands])


def _rule(node):
    if etree.QName(node).localname == "setOutcomeValue":
        name, value = node.get("identifier"), _compiled(node[0])
        return lambda variables: variables.update({name: value(variables)})
    branches = [(_compiled(branch[0]), list(map(_rule, branch[1:]))) for branch in node]

    def run(variables):
        for rule in next((rules for test, rules in branches if test(variables)), []):
            rule(variables)

    return run


class QtiItem:
    def __init__(self, xml):
        self.root = etree.fromstring(xml)
        declared = self.root.iter("{*}responseDeclaration", "{*}outcomeDeclaration")
        self.names = [each.get("identifier") for each in declared]
        self.rules = list(map(_rule, self.root.find("{*}responseProcessing")))

    def mark(self, responses):
        """Return the score, and the text of each piece of feedback shown before the solution."""
        assert set(responses) <= set(self.names)
        variables = dict.fromkeys(self.names) | responses
        for rule in self.rules:
            rule(variables)
        shown = [
            "".join(each.itertext())
            for each in self.root.iterfind("{*}modalFeedback")
            if variables[each.get("outcomeIdentifier")] == each.get("identifier")
        ]
        return variables["SCORE"], shown[:-1]
