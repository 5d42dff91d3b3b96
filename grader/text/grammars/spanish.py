"""Spanish. A subject's gender is taken from its article, and verbs are never conjugated by guesswork."""

import re

from chainmark.grader.text.grammar import Grammar

_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_JOINING = ("a", "al", "con", "de", "del", "en", "para", "por", "que", "sin")
# These are feminine, but take "el" and "un" because they begin with a stressed a.
_STRESSED_A = ("agua", "águila", "ala", "alga", "alma", "área", "arma", "aula", "ave", "hacha", "hada")


def _plural_word(word: str) -> str:
    if not word.isalpha() or not word.islower():
        return word
    if word[-1] in "aeiouáéó":
        return word + "s"
    if word.endswith("z"):
        return word[:-1] + "ces"
    if re.search("[áéíóú][ns]$", word) and not word.endswith("aís"):
        return word.translate(_UNSTRESSED) + "es"
    if word[-1] in "sx" and len(re.findall("[aeiouáéóú]+|í", word)) > 1 and not word.endswith("ís"):
        return word  # lunes, virus
    return word + ("es" if word[-1] in "dijlnrsxyíú" else "s")


class Spanish(Grammar):
    code = "es"
    name = "Spanish"
    decimal_mark = ","
    and_word = "y"
    or_word = "o"
    articles = "(?:una?|el|la|cada) "
    has_subjunctive = True

    def _feminine(self, subject: str) -> bool:
        return subject.startswith(("una ", "la ")) or self.noun(subject).partition(" ")[0] in _STRESSED_A

    def definite(self, subject: str) -> str:
        return re.sub("^una ", "la ", re.sub("^un ", "el ", subject))

    def anyone(self, subject: str) -> str:
        indefinite = re.sub("^la ", "una ", re.sub("^el ", "un ", subject))
        if not indefinite.startswith(("un ", "una ")):
            return subject
        return f"{indefinite} {'elegida' if self._feminine(subject) else 'elegido'} al azar"

    def plural(self, noun: str) -> str:
        words = noun.split(" ")
        head = next((place for place, word in enumerate(words) if word in _JOINING), len(words))
        return " ".join([*map(_plural_word, words[:head]), *words[head:]])

    def all_of(self, subject: str, plural: str) -> str:
        return f"{'las' if self._feminine(subject) else 'los'} {plural}"

    def pronoun(self, subject: str, given: str, *, named: bool) -> str:
        return given  # the verb is enough

    def relative(self, subject: str, pronoun: str) -> str:
        return "que"

    def always(self, phrase: str) -> str:
        return f"siempre {phrase}"

    def meeting(self, left: str, right: str) -> tuple[str, str]:
        if right.startswith("el ") and re.search(r"\b(?:[Dd]e|[Aa]) $", left):
            return left[:-1] + "l ", right[3:]
        if left.endswith(" y ") and re.match(r"h?[ií](?![aeo])|y\b", right, re.IGNORECASE):
            return left[:-2] + "e ", right
        if left.endswith(" o ") and re.match("h?[oó]", right, re.IGNORECASE):
            return left[:-2] + "u ", right
        return left, right
