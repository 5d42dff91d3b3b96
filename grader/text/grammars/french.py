"""French. A subject's gender is taken from its article, and verbs are never conjugated by guesswork."""

from collections.abc import Sequence

from chainmark.grader.patterns import deferred
from chainmark.grader.text.grammar import Grammar

_ASPIRATED = (
    "h(?:a(?:ch|ie|ll|lte|m[aebs]|n[dg]|r(?:d|eng|ic|pe)|sard|u[st])|érisson|éro(?:n|s$|s )|être|ibou|o(?:ck|llandais"
    "|mard|ngrois|rs|ublon|usse)|u(?:blot|it(?!re)|tte))"
)
# The name of a letter takes no elision ("de a et b"), nor does an initial, nor a name in H, which may go either way.
_VOWEL = deferred(f"à |(?!{_ASPIRATED}|onz|oui|oua)[aàâeéèêiîoôœuhAÀÂEÉÈÊIÎOÔŒU][-A-Za-zà-ÿœ]")
_ELIDES = deferred(r"\b(?:[Dd]e|[Qq]ue|[Ll]orsque|[Pp]uisque) $")
_CONTRACTIONS = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
_JOINING = deferred(r"à|aux?|avec|chez|dans|de|des|du|en|par|pour|qui|sans|sous|sur|d['’].*")
_PLURAL_IN_S = ("bal", "bleu", "carnaval", "chacal", "émeu", "festival", "landau", "naval", "pneu", "récital")
_PLURAL_IN_X = ("bijou", "caillou", "chou", "genou", "hibou", "joujou", "pou")
_IRREGULAR = {"corail": "coraux", "travail": "travaux", "vitrail": "vitraux"}
_MASCULINE_STEP = deferred(
    r"(?:an|contrôle|coup|cycle|déplacement|essai|instant|jour|lancer|match|matin|mois|morceau|pas|quart|relais|saut"
    r"|semestre|siècle|soir|tir|tirage|tour|trajet|trimestre|week-end)(?: |$)"
)
_FEMININE_STEP = deferred(
    r"(?:demi-)?(?:année|décennie|étape|génération|heure|image|journée|manche|minute|nuit|partie|période|quinzaine"
    r"|saison|séance|seconde|semaine|soirée|transition|visite)(?: |$)"
)
_LAST_DURATION = deferred(r"(?<!\S)\d+ \D+$")


def _plural_word(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if not word.islower() or word[-1] in "sxz":
        return word
    if word in _PLURAL_IN_S:
        return f"{word}s"
    if word.endswith("al"):
        return word[:-1] + "ux"
    if word in _PLURAL_IN_X or word.endswith(("au", "eu")):
        return f"{word}x"
    return f"{word}s"


def _duration(counted: str) -> str:
    """Turn "2 années" into "2 ans", and "1 heure" into "une heure" where the gender is known."""
    number, _, step = counted.partition(" ")
    if not number.isdigit():
        return counted
    step = {"année": "an", "années": "ans"}.get(step, step)
    if number == "1" and _MASCULINE_STEP.match(step):
        return f"un {step}"
    if number == "1" and _FEMININE_STEP.match(step):
        return f"une {step}"
    return f"{number} {step}"


def _timed(left: str, right: str) -> tuple[str, str]:
    """Word a step of time that stands on either side. A year is "an" after a number, and otherwise "année"."""
    if left == "1 " or left.endswith(" 1 "):
        number, space, step = _duration(f"1 {right}").partition(" ")
        return left.removesuffix("1 ") + number + space, step
    if left.endswith(("après ", " en ")):
        return left, _duration(right)
    if right.startswith(" plus tard"):
        return _LAST_DURATION.sub(lambda counted: _duration(counted[0]), left), right
    if left.endswith(("de ", "haque ")):
        return left, {"an": "année", "ans": "années"}.get(right, right)
    return left, right


class French(Grammar):
    code = "fr"
    name = "French"
    decimal_mark = ","
    and_word = "et"
    or_word = "ou"
    articles = "(?:une?|le|la|chaque) |l['’]"
    has_subjunctive = True

    def _feminine(self, subject: str) -> bool | None:
        """Return None where the article does not say."""
        return {"un": False, "le": False, "une": True, "la": True}.get(subject.partition(" ")[0])

    def definite(self, subject: str) -> str:
        if not subject.startswith(("un ", "une ")):
            return subject
        noun = self.noun(subject)
        if _VOWEL.match(noun):
            return f"l’{noun}"
        return f"{'la' if self._feminine(subject) else 'le'} {noun}"

    def anyone(self, subject: str) -> str:
        feminine, noun = self._feminine(subject), self.noun(subject)
        if subject.startswith("chaque "):  # "la probabilité que chaque client…" would be about them all
            return f"un individu choisi au hasard parmi les {self.plural(noun)}"
        if feminine is None:
            return subject
        return f"une {noun} choisie au hasard" if feminine else f"un {noun} choisi au hasard"

    def plural(self, noun: str) -> str:
        words = noun.split(" ")
        head = next((place for place, word in enumerate(words) if _JOINING.fullmatch(word)), len(words))
        return " ".join([*map(_plural_word, words[:head]), *words[head:]])

    def all_of(self, subject: str, plural: str) -> str:
        return f"les {plural}"

    def pronoun(self, subject: str, given: str, *, named: bool) -> str:
        return given or {False: "il", True: "elle", None: subject}[self._feminine(subject)]

    def relative(self, subject: str, pronoun: str) -> str:
        return "qui"

    def always(self, phrase: str) -> str:
        return f"{phrase} à coup sûr"

    def one_of(self, phrases: Sequence[str]) -> list[str]:
        """Only être is shared: in "ne joue pas ou ne lit pas" the first word is not the verb."""
        for verb in ("est ", "soit "):
            if all(phrase.startswith(verb) for phrase in phrases):
                return [phrases[0], *(phrase.removeprefix(verb) for phrase in phrases[1:])]
        return list(phrases)

    def meeting(self, left: str, right: str) -> tuple[str, str]:
        left, right = _timed(left, right)
        before, space, word = left.removesuffix(" ").rpartition(" ")
        article, _, rest = right.partition(" ")
        if left.endswith(" ") and rest and (contracted := _CONTRACTIONS.get((word.lower(), article))):
            return f"{before}{space}{contracted.capitalize() if word[0].isupper() else contracted} ", rest
        if (_ELIDES.search(left) and _VOWEL.match(right)) or (word.lower() == "si" and article in ("il", "ils")):
            return left[:-2] + "’", right
        return left, right
