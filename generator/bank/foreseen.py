"""Reads an author's own slips, and the options of their own multiple choice."""

from fractions import Fraction

from chainmark.generator.bank import keys, values
from chainmark.generator.bank.expression_parser import read_comparison, read_expression
from chainmark.generator.bank.model import MAX_MARKS
from chainmark.generator.bank.scope import Scope
from chainmark.generator.bank.sentences import read_prose
from chainmark.generator.bank.tree import Fields, Node
from chainmark.grader.maths.expression import Expression, Number
from chainmark.grader.parts.own_mistakes import MAX_MISTAKES, Offer, OwnSlip
from chainmark.grader.text.prose import Prose

_LONGEST_ADVICE = 300
_NEVER = Number(Fraction(0))


def _advice(fields: Fields, scope: Scope) -> Prose:
    if "advice" not in fields:
        return Prose()
    advice = read_prose(fields["advice"], scope)
    if advice.blanks or len(advice.text) > _LONGEST_ADVICE:
        raise fields["advice"].error(
            f"advice is the same for everyone, so it holds no values in braces, and up to {_LONGEST_ADVICE} characters"
        )
    return advice


def _slip(node: Node, scope: Scope) -> OwnSlip:
    example = "{answer: state(3, A), advice: You left out the fee.}"
    fields = node.fields(keys.SLIP, example)
    if "answer" not in fields or not (advice := _advice(fields, scope)):
        raise node.error(f'a slip needs the "answer" that it gives, and your "advice"; write, say, {example}')
    marks = values.whole_range(fields["marks"], "marks", 0, MAX_MARKS)[0] if "marks" in fields else 0
    return OwnSlip(read_expression(fields["answer"], scope), advice, marks)


def read_slips(node: Node, scope: Scope) -> tuple[OwnSlip, ...]:
    if len(node.items()) > MAX_MISTAKES:
        raise node.error(f"a part may have up to {MAX_MISTAKES} slips of your own; remove the rarest")
    return tuple(_slip(item, scope) for item in node.items())


def _right(node: Node, scope: Scope) -> Expression:
    if node.text().lower() in values.SWITCH:
        return Number(Fraction(values.switch(node)))
    return read_comparison(node, scope)


def _offer(node: Node, scope: Scope) -> Offer:
    only_text = not node.is_mapping or all(value.value == "" for _, value in node.pairs(""))
    fields = {"text": node} if only_text else node.fields(keys.OFFER, "")
    if "text" not in fields or not fields["text"].text():
        raise node.error('an option needs its "text"; write, say, {text: It rises., right: true}')
    right = _right(fields["right"], scope) if "right" in fields else _NEVER
    return Offer(read_prose(fields["text"], scope), right, _advice(fields, scope))


def read_offers(node: Node, scope: Scope) -> tuple[Offer, ...]:
    if not 2 <= len(node.items()) <= MAX_MISTAKES:
        raise node.error(f"a choice needs a list of from 2 to {MAX_MISTAKES} options")
    offers = tuple(_offer(item, scope) for item in node.items())
    possible = [offer.right for offer in offers if offer.right != _NEVER]
    if not possible or (len(possible) > 1 and any(isinstance(right, Number) for right in possible)):
        raise node.error("exactly one option must be right; write it as {text: It rises., right: true}")
    return offers
