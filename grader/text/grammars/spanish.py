"""Spanish. A subject's gender is taken from its article, and verbs are never conjugated by guesswork."""

import re
from collections.abc import Sequence

from chainmark.grader.patterns import deferred
from chainmark.grader.text.grammar import Grammar

_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_STRESSED = str.maketrans("aeiou", "áéíóú")
_JOINING = ("a", "al", "con", "de", "del", "en", "para", "por", "que", "sin")
# These are feminine, but take "el" and "un" because they begin with a stressed a.
_STRESSED_A = ("agua", "águila", "ala", "alga", "alma", "área", "arma", "aula", "ave", "hacha", "hada")
# Names of a step whose gender is known. Any other keeps the figure in "1 {step}".
# A verb can follow a 1 too, so no ending that a verb has is taken as a sign of gender.
_MASCULINE_STEP = deferred(
    r"(?:día|mes|año|\w+mestre|lunes|martes|miércoles|jueves|viernes|fin|examen|control|test|set|gol|penalti|nivel|clic"
    r"|instante|pase|saque|golpe|corte|lote|fotograma|programa|problema|tema|\w+aje"
    r"|(?!(?:foto|mano|moto|radio|solo|como|cuando|luego|tampoco)\b)[a-zñáéíóú]{3,}o)\b"
)
_FEMININE_STEP = deferred(
    r"(?:hora|mañana|tarde|noche|madrugada|semana|quincena|década|jornada|temporada|campaña|cosecha|primavera|etapa|fase"
    r"|ronda|partida|jugada|tirada|mano|vuelta|carrera|apuesta|vez|clase|prueba|encuesta|compra|visita|llamada|parada"
    r"|entrega|revista|legislatura|foto|letra|palabra|página|\w+(?:[csx]ión|unión|dad|tud|[ae]ncia))\b"
)
_EQUATION = deferred("[^=]*[a-z][^=]*=")
# A verb takes -n in the plural. What follows it stays as it is only if it opens with a preposition or an article.
_INVARIABLE_COMPLEMENT = deferred(
    r"(?P<verb>(?:no )?(?:se )?(?!(?:de|le|la|siempre|nunca|ya|fuera|cerca|parece|resulta)\b)[a-zñáéíóúü]+[aeá])"
    r"(?P<rest> (?:al?|con|del?|desde|en|hacia|para|por|sin|el|las?|los|una?) (?!ser |estar ).+)?"
)
_CONTINUING = {
    "está": "sigue",
    "están": "siguen",
    "es": "sigue siendo",
    "son": "siguen siendo",
    "tiene": "sigue teniendo",
    "tienen": "siguen teniendo",
    "no tiene": "sigue sin tener",
    "no tienen": "siguen sin tener",
}


def _plural_word(word: str) -> str:
    if not word.isalpha() or not word.islower():
        return word
    if word[-1] in "aeiouáéó":
        return word + "s"
    if word.endswith("z"):
        return word[:-1] + "ces"
    if re.search("[áéíóú][ns]$", word) and not word.endswith("aís"):
        return word.translate(_UNSTRESSED) + "es"
    if unmarked := re.fullmatch("([a-zñ]*)([aeiou])([^aeiouáéíóú]+en)", word):  # joven, examen
        return unmarked[1] + unmarked[2].translate(_STRESSED) + unmarked[3] + "es"
    if word[-1] in "sx" and len(re.findall("[aeiouáéóú]+|í", word)) > 1 and not word.endswith("ís"):
        return word  # lunes, virus
    return word + ("es" if word[-1] in "dijlnrsxyíú" else "s")


def _one_in_words(left: str, step: str) -> str:
    if step.startswith(("media ", "medio ")):
        return left.removesuffix("1 ")
    if _MASCULINE_STEP.match(step):
        return left.removesuffix("1 ") + "un "
    if _FEMININE_STEP.match(step):
        return left.removesuffix("1 ") + "una "
    return left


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
        if not subject.startswith(("un ", "una ", "el ", "la ")):
            return plural  # its gender is not known
        return f"{'las' if self._feminine(subject) else 'los'} {plural}"

    def pronoun(self, subject: str, given: str, *, named: bool) -> str:
        return given  # the verb is enough

    def relative(self, subject: str, pronoun: str) -> str:
        return "que"

    def plural_phrase(self, phrase: str) -> str | None:
        found = _INVARIABLE_COMPLEMENT.fullmatch(phrase)
        return f"{found['verb']}n{found['rest'] or ''}" if found else None

    def unchanged(self, phrase: str) -> str:
        for verb, continuing in _CONTINUING.items():
            if phrase.startswith(f"{verb} "):
                return continuing + phrase.removeprefix(verb)
        return phrase

    def one_of(self, phrases: Sequence[str]) -> list[str]:
        first, *others = phrases
        verb = first.partition(" ")[0]
        if verb not in ("está", "esté", "es", "sea") or not all(other.startswith(f"{verb} ") for other in others):
            return list(phrases)
        return [first, *(other.removeprefix(f"{verb} ") for other in others)]

    def always(self, phrase: str) -> str:
        if phrase.startswith("no "):
            return f"nunca {phrase.removeprefix('no ')}"
        return f"siempre {phrase}"

    def meeting(self, left: str, right: str) -> tuple[str, str]:
        if right.startswith("el ") and re.search(r"(?:^A|\b(?:[Dd]e|a)) $", left):
            return left[:-1] + "l ", right[3:]
        if left == "1 " or left.endswith((" 1 ", "(1 ")):
            return _one_in_words(left, right), right
        if left == "una vez" and right == " después":
            return "la vez", " siguiente"
        if left in (", ", " y ") and _EQUATION.match(right):  # "y" would look like the unknown
            return "; ", right
        if left.endswith((", o ", "; o ")):  # the last of a series has no stop before it
            left = left[:-4] + " o "
        if left.endswith(" y ") and re.match(r"h?[ií](?![aeo])|y\b", right, re.IGNORECASE):
            return left[:-2] + "e ", right
        if left.endswith(" o ") and re.match("h?[oó]", right, re.IGNORECASE):
            return left[:-2] + "u ", right
        return left, right
