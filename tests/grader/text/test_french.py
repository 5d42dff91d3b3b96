"""French grammar, and the sentences that it makes of an author's own words."""

import html
import re

import pytest
from support import bank, new, read

from chainmark.grader.text.language import language_of

FRENCH = language_of("fr")
GRAMMAR = FRENCH.grammar
SHOP = (
    "states: [Magasin, Internet], step: année, given: words,"
    " transitions: {Magasin: {Magasin: 0.8, Internet: 0.2}, Internet: {Magasin: 1}}"
)


def worksheet(question):
    """Return the words of a sheet, with plain spaces for those that do not break."""
    new(bank(f"{SHOP}, {question}", top="language: fr"), students=None, versions=1)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", read("work/handout/worksheet.html"))).split())


@pytest.mark.parametrize(
    ("singular", "plural"),
    [
        ("jour", "jours"),
        ("mois", "mois"),
        ("morceau", "morceaux"),
        ("jeu", "jeux"),
        ("pneu", "pneus"),
        ("animal", "animaux"),
        ("carnaval", "carnavals"),
        ("hibou", "hiboux"),
        ("trou", "trous"),
        ("vitrail", "vitraux"),
        ("voiture bleue", "voitures bleues"),
        ("quart d’heure", "quarts d’heure"),
        ("poisson dans le lac", "poissons dans le lac"),
        ("carte SIM", "cartes SIM"),
    ],
)
def test_plurals(singular, plural):
    assert GRAMMAR.plural(singular) == plural


@pytest.mark.parametrize(
    ("subject", "definite", "pronoun", "anyone"),
    [
        ("un client", "le client", "il", "un client choisi au hasard"),
        ("une abeille", "l’abeille", "elle", "une abeille choisie au hasard"),
        ("un habitant", "l’habitant", "il", "un habitant choisi au hasard"),
        ("un hamster", "le hamster", "il", "un hamster choisi au hasard"),
        ("une huitre", "l’huitre", "elle", "une huitre choisie au hasard"),
        ("la truite", "la truite", "elle", "une truite choisie au hasard"),
        ("l’élève", "l’élève", "l’élève", "l’élève"),
        ("chaque élève", "chaque élève", "chaque élève", "un individu choisi au hasard parmi les élèves"),
    ],
)
def test_gender_comes_from_the_article_and_is_never_guessed(subject, definite, pronoun, anyone):
    assert GRAMMAR.definite(subject) == definite
    assert GRAMMAR.pronoun(subject, "", named=True) == pronoun
    assert GRAMMAR.anyone(subject) == anyone


@pytest.mark.parametrize(
    ("left", "right", "joined"),
    [
        ("nombre de ", "années", "nombre d’années"),
        ("nombre de ", "heures", "nombre d’heures"),
        ("nombre de ", "e-mails", "nombre d’e-mails"),
        ("nombre de ", "héros", "nombre de héros"),
        ("nombre de ", "héroïnes", "nombre d’héroïnes"),
        ("valeur de ", "a", "valeur de a"),
        ("valeurs de ", "a et b", "valeurs de a et b"),
        ("Sachant que ", "un client", "Sachant qu’un client"),
        ("Sachant que ", "Émile", "Sachant qu’Émile"),
        ("Sachant que ", "A", "Sachant que A"),
        ("chaque ", "année", "chaque année"),
        ("chaque ", "an", "chaque année"),
        ("combien de ", "ans", "combien d’années"),
        ("après ", "2 années", "après 2 ans"),
        ("après ", "2 années scolaires", "après 2 années scolaires"),
        ("après ", "1 heure", "après une heure"),
        ("après ", "21 heures", "après 21 heures"),
        ("il pleuve 2 années", " plus tard.", "il pleuve 2 ans plus tard."),
        ("1 ", "année", "un an"),
        ("1 ", "année scolaire", "une année scolaire"),
        ("1 ", "quart d’heure", "un quart d’heure"),
        ("en 1 ", "demi-journée", "en une demi-journée"),
        ("1 ", "tournée", "1 tournée"),
        ("1 ", "escale", "1 escale"),
        ("l’état « ", "2 années", "l’état « 2 années"),
        ("Si ", "il pleut", "S’il pleut"),
        ("Si ", "elle joue", "Si elle joue"),
        ("près de ", "le port", "près du port"),
        ("À ", "les clients", "Aux clients"),
        ("associé à ", "la valeur", "associé à la valeur"),
    ],
)
def test_words_are_elided_or_contracted_where_they_meet(left, right, joined):
    assert "".join(GRAMMAR.meeting(left, right)) == joined


@pytest.mark.parametrize(
    ("phrases", "shortened"),
    [
        (["soit accepté", "soit refusé"], ["soit accepté", "refusé"]),
        (["soit diplômé", "ait abandonné"], ["soit diplômé", "ait abandonné"]),
        (["ne joue pas", "ne lise pas"], ["ne joue pas", "ne lise pas"]),
    ],
)
def test_alternatives_share_only_the_verb_to_be(phrases, shortened):
    assert GRAMMAR.one_of(phrases) == shortened


def test_singular_phrases_are_enough_for_one_subject():
    sheet = worksheet(
        "subject: Une cliente, phrases: {Magasin: achète en magasin, Internet: achète en ligne}, start: Magasin,"
        " parts: [{ask: probability, of: Internet, steps: 2}]"
    )
    assert (
        "Si une cliente achète en magasin, alors, un an plus tard, elle achète en ligne avec une probabilité de 0,2."
        " Sinon, elle achète en magasin."
    ) in sheet
    assert "Si une cliente achète en ligne, alors, un an plus tard, elle achète en magasin à coup sûr." in sheet
    assert "Trouvez la probabilité que l’événement « la cliente achète en ligne » se réalise après 2 ans." in sheet


def test_a_population_with_no_plural_phrases_is_described_by_its_states():
    sheet = worksheet(
        "subject: un étudiant, phrases: {Magasin: achète en magasin, Internet: achète en ligne},"
        " start: {Magasin: 800, Internet: 200}, parts: [{ask: count, of: Internet, steps: 2}]"
    )
    assert (
        "Parmi les étudiants qui sont dans l’état « Magasin », 20 % sont dans l’état « Internet » un an plus tard."
    ) in sheet
    assert "Trouvez le nombre attendu d’étudiants qui sont dans l’état « Internet » après 2 ans." in sheet


def test_an_authors_subjunctive_is_used():
    sheet = worksheet(
        "subject: Alice, phrases: {Magasin: va au marché | | aille au marché}, start: Magasin,"
        " parts: [{ask: probability, of: Magasin, steps: 3}]"
    )
    assert "Au départ, Alice va au marché." in sheet
    assert "Trouvez la probabilité qu’Alice aille au marché après 3 ans." in sheet
