"""Spanish grammar, and how an author's own Spanish bank reads."""

import html
import re

import pytest
from support import bank, new, read

from chainmark.grader.text.accuracy import percentage
from chainmark.grader.text.document import plain
from chainmark.grader.text.language import language_of

SPANISH = language_of("es")
GRAMMAR = SPANISH.grammar


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("día", "días"),
        ("mes", "meses"),
        ("vez", "veces"),
        ("revisión", "revisiones"),
        ("autobús", "autobuses"),
        ("país", "países"),
        ("lunes", "lunes"),
        ("joven", "jóvenes"),
        ("examen", "exámenes"),
        ("tren", "trenes"),
        ("robot", "robots"),
        ("coche eléctrico", "coches eléctricos"),
        ("cuarto de hora", "cuartos de hora"),
    ],
)
def test_plurals(one, many):
    assert GRAMMAR.plural(one) == many


@pytest.mark.parametrize(
    ("subject", "again", "anyone", "everyone"),
    [
        ("un cliente", "el cliente", "un cliente elegido al azar", "los clientes"),
        ("una foca", "la foca", "una foca elegida al azar", "las focas"),
        ("la alumna", "la alumna", "una alumna elegida al azar", "las alumnas"),
        ("un ave", "el ave", "un ave elegida al azar", "las aves"),
        ("cada persona", "cada persona", "cada persona", "personas"),
    ],
)
def test_gender_comes_from_the_article_and_is_not_guessed_without_one(subject, again, anyone, everyone):
    assert GRAMMAR.definite(subject) == again
    assert GRAMMAR.anyone(subject) == anyone
    assert GRAMMAR.all_of(subject, GRAMMAR.plural(GRAMMAR.noun(subject))) == everyone


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("va a pie", "van a pie"),
        ("está en casa", "están en casa"),
        ("toma el autobús", "toman el autobús"),
        ("no se queda en casa", "no se quedan en casa"),
        ("aprueba", "aprueban"),
        ("está enferma", None),
        ("llega puntual", None),
        ("es un socio", None),
        ("pasa a ser socio", None),
        ("le gusta el té", None),
        ("fuera de casa", None),
    ],
)
def test_a_phrase_is_made_plural_only_if_just_its_verb_changes(one, many):
    assert GRAMMAR.plural_phrase(one) == many


def test_staying_and_certain_moves():
    assert GRAMMAR.unchanged("está en casa") == "sigue en casa"
    assert GRAMMAR.unchanged("no tienen paneles") == "siguen sin tener paneles"
    assert GRAMMAR.unchanged("estudia") == "estudia"
    assert GRAMMAR.always("va a pie") == "siempre va a pie"
    assert GRAMMAR.always("no practica") == "nunca practica"


def test_a_verb_is_said_once_only_if_every_alternative_has_it():
    assert GRAMMAR.one_of(["sea aceptado", "sea rechazado"]) == ["sea aceptado", "rechazado"]
    for phrases in (["se rinda", "se vaya"], ["esté en casa", "salga", "esté fuera"]):
        assert GRAMMAR.one_of(phrases) == phrases


@pytest.mark.parametrize(
    ("left", "right", "joined"),
    [
        ("asociado a ", "el valor propio", "asociado al valor propio"),
        ("un error de ", "el 2", "un error del 2"),
        ("viene de ", "El Salvador", "viene de El Salvador"),
        ("elige la marca A ", "el domingo", "elige la marca A el domingo"),
        ("en 1 ", "día", "en un día"),
        ("en 1 ", "generación", "en una generación"),
        ("en 11 ", "días", "en 11 días"),
        ("al cabo de 1 ", "quincena", "al cabo de una quincena"),
        ("(1 ", "sorteo", "(un sorteo"),
        ("en 1 ", "viaje", "en un viaje"),
        ("en 1 ", "mano", "en una mano"),
        ("en 1 ", "media hora", "en media hora"),
        ("en 1 ", "medio año", "en medio año"),
        ("en 1 ", "sprint", "en 1 sprint"),
        ("y 1 ", "no anida", "y 1 no anida"),
        ("y 1 ", "renuncia", "y 1 renuncia"),
        ("una vez", " después", "la vez siguiente"),
        (" y ", "x + y = 1", "; x + y = 1"),
        (", ", "x + y = 1", "; x + y = 1"),
        (" y ", "x", " y x"),
    ],
)
def test_where_words_meet(left, right, joined):
    assert "".join(GRAMMAR.meeting(left, right)) == joined


def test_conjunctions_suit_the_next_sound():
    assert plain(SPANISH.listed(["Ciudad", "Isla"])) == "Ciudad e Isla"
    assert plain(SPANISH.listed(["Agua", "Hielo"])) == "Agua y Hielo"
    assert plain(SPANISH.either(["Este", "Oeste"])) == "Este u Oeste"
    assert plain(SPANISH.alternatives(["lee", "corre", "hornea"])) == "lee, corre u hornea"


def test_numbers_have_decimal_commas_and_stay_apart():
    assert plain(SPANISH.listed(["0,2", "0,3", "0,5"])) == "0,2; 0,3 y 0,5"
    assert percentage("12.5", SPANISH) == "el 12,5\N{NO-BREAK SPACE}%"


def worksheet(question):
    new(bank(question, top="language: es"))
    return " ".join(html.unescape(re.sub("<[^>]+>", "", read("work/handout/worksheet.html"))).split())


def test_a_bank_about_one_person_needs_only_singular_phrases():
    text = worksheet(
        "states: [Pie, Bus], subject: Lucía, step: día, phrases: {Pie: va a pie, Bus: toma el autobús},"
        " transitions: {Pie: {Pie: 0.7, Bus: 0.3}, Bus: {Pie: 1}}, start: Pie, given: words,"
        " parts: [{ask: probability, of: Bus, steps: 2}]"
    )
    assert "Si Lucía va a pie, un día después toma el autobús con probabilidad 0,3. De lo contrario, va a pie." in text
    assert "Si Lucía toma el autobús, un día después siempre va a pie." in text
    assert "Inicialmente, Lucía va a pie." in text
    assert "Halle la probabilidad de que ocurra el suceso «Lucía toma el autobús» al cabo de 2 días." in text


def test_a_bank_about_a_population_needs_only_singular_phrases():
    text = worksheet(
        "states: [Ciudad, Isla], subject: Una joven, step: mes,"
        " phrases: {Ciudad: vive en la ciudad, Isla: vive en la isla},"
        " transitions: {Ciudad: {Ciudad: 0.9, Isla: 0.1}, Isla: {Ciudad: 0.3, Isla: 0.7}},"
        " start: {Ciudad: 600, Isla: 300}, given: words, parts: [{ask: count, of: Isla, steps: 2}]"
    )
    assert "Una cadena de Markov tiene los estados Ciudad e Isla." in text
    assert "De las jóvenes que viven en la ciudad, un mes después el 10 % viven en la isla." in text
    assert "Hay 900 jóvenes. Inicialmente, 600 viven en la ciudad y 300 viven en la isla." in text
    assert "Halle el número esperado de jóvenes que viven en la isla al cabo de 2 meses." in text


def test_a_bank_with_no_wording_speaks_of_a_system():
    text = worksheet("states: [A, B], start: A, given: matrix, parts: [{ask: probability, of: B, steps: 3}]")
    assert "Con los estados en el orden A, B, la matriz de transición en un paso es" in text
    assert "Halle la probabilidad de que el sistema esté en el estado «B» al cabo de 3 pasos." in text
