"""English, in which plurals are regular enough to work out."""

import re
from collections.abc import Sequence

from chainmark.grader.patterns import deferred
from chainmark.grader.text.grammar import Grammar

_NOUNS = {"person": "people", "child": "children", "man": "men", "woman": "women", "mouse": "mice", "sheep": "sheep"}
_NOUNS |= {"fish": "fish", "deer": "deer", "calf": "calves", "larva": "larvae", "pupa": "pupae", "freshman": "freshmen"}
_VERBS = {"is": "are", "has": "have", "does": "do", "was": "were", "goes": "go", "lies": "lie", "dies": "die"}
_VERBS |= {f"{verb}n't": f"{plural}n't" for verb, plural in _VERBS.items()}
_ADVERB = deferred(r"(?:always|never|often|sometimes|still|seldom|also|\w+ly) (?=\w)")
_LINKING = ("is", "isn't", "was", "becomes", "remains", "stays")
_AFTER_A_NOUN = (
    r"(?:about|abroad|again|and|at|by|for|from|here|in|near|now|of|on|or|overseas|that|there|to|under|who|with|without)"
)
_ROLE = deferred(  # "a construction worker", "not a member of the club"; but not "a little late"
    r"^(?P<before>(?:not|still|now|as|no longer) )?an? (?!(?:bit|few|little|long way|lot|day|week|month|year) )"
    rf"(?P<noun>[\w'’ -]+?)(?= {_AFTER_A_NOUN}\b|[,(]| \(|$)"
)
_OWN = deferred(rf"\b(?:its|his|her) (?!(?:{_AFTER_A_NOUN}|an?|the)\b)")
_PEOPLE = deferred(
    r"\b(?:person|child|man|woman|customer|client|member|passenger|student|pupil|voter|shopper|patient|resident|player"
    r"|commuter|worker|employee|subscriber|viewer|reader|user|tourist|visitor|driver)$"
)


class English(Grammar):
    code = "en"
    name = "English"
    decimal_mark = "."
    and_word = "and"
    or_word = "or"
    articles = "(?:an?|the|each) "

    def definite(self, subject: str) -> str:
        return re.sub(r"^(?:an?|each) ", "the ", subject)

    def anyone(self, subject: str) -> str:
        return f"a randomly chosen {self.noun(subject)}"

    def plural(self, noun: str) -> str:
        head, space, last = noun.rpartition(" ")
        if last in _NOUNS:
            return head + space + _NOUNS[last]
        if re.search(r"[^aeiou]y$", last):
            return noun[:-1] + "ies"
        return noun + ("es" if re.search(r"(?:s|x|z|ch|sh)$", last) else "s")

    def all_of(self, subject: str, plural: str) -> str:
        return f"the {plural}"

    def pronoun(self, subject: str, given: str, *, named: bool) -> str:
        if given == "they":  # the phrases are singular
            return self.definite(subject)
        return given or (self.definite(subject) if named else "it")

    def relative(self, subject: str, pronoun: str) -> str:
        return "who" if pronoun in ("he", "she", "they") or _PEOPLE.search(subject) else "that"

    def plural_phrase(self, phrase: str) -> str:
        if adverb := _ADVERB.match(phrase):
            return adverb[0] + self.plural_phrase(phrase[adverb.end() :])
        verb, space, rest = phrase.partition(" ")
        stem = re.sub(r"(?<=[^aeiou])ies$", "y", verb)
        if stem == verb:
            stem = re.sub(r"(?:(?<=ss|ch|sh|zz)e|(?<=x)e)?s$", "", verb)
        if verb in _LINKING or rest.startswith("as "):
            rest = _ROLE.sub(lambda role: f"{role['before'] or ''}{self.plural(role['noun'])}", rest)
        return _VERBS.get(verb, stem) + space + _OWN.sub("their ", rest)

    def place_in(self, plural_phrase: str) -> str | None:
        verb, _, rest = plural_phrase.partition(" ")
        return rest if verb == "are" and rest.startswith(("at ", "in ", "on ", "with ")) else None

    def unchanged(self, phrase: str) -> str:
        verb, _, rest = phrase.partition(" ")
        if verb in ("is", "are"):
            return f"{verb} still {rest}"
        return f"still {phrase}" if verb in ("has", "have", "does", "do") else f"{phrase} again"

    def always(self, phrase: str) -> str:
        return f"is always {phrase[3:]}" if phrase.startswith("is ") else f"always {phrase}"

    def one_of(self, phrases: Sequence[str]) -> list[str]:
        first, *others = phrases
        verb = first.partition(" ")[0]
        return [first, *(phrase.removeprefix(f"{verb} ") for phrase in others)]
