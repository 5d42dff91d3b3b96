"""Answers as Spanish and French students type them.

In both stories T = [0.6 0.8; 0.4 0.2], so the steady state is (2/3, 1/3) and the eigenvalues are 1 and -0.2.
From 1800 in the first state, the numbers in it run 1080, 1224, 1195.2, ... towards 1200.
"""

import subprocess
import sys
import tomllib

import pytest
from support import ROBIN, ROOT, mark_typed

from chainmark.grader.text.grammars import GRAMMARS

MATRIX = "matrix: '0.6 0.8; 0.4 0.2'"
STORIES = {
    "es": "states: [Estación, Oficina], subject: un cliente habitual, step: año, later: al año siguiente,"
    " phrases: {Estación: va a la estación, Oficina: se queda en la oficina}",
    "fr": "states: [École, Usine], subject: un élève, step: année, later: l’année suivante,"
    " phrases: {École: va à l’école, Usine: travaille à l’usine}",
}
FIRST = {"es": "Estación", "fr": "École"}
PARTS = {
    "share": "{ask: steady_state, of: FIRST}",
    "count": "{ask: limit, of: FIRST}",
    "counts": "{ask: state, steps: 1}",
    "formula": "{ask: formula, of: FIRST}",
}


def mark(code, part, typed):
    start = "{FIRST: 1800}" if part in ("count", "counts") else "FIRST"
    question = f"{STORIES[code]}, {MATRIX}, start: {start}, parts: [{PARTS.get(part, part)}]"
    outcome, _, reason = mark_typed(question.replace("FIRST", FIRST[code]), typed, top=f"language: {code}")[0]
    return outcome, reason


def rows(table):
    return [(code, part, typed) for (code, part), answers in table.items() for typed in answers]


RIGHT = {
    ("es", "share"): [
        "0,667", "0'667", "66,7 %", "66,7 por ciento", "aprox. 0,667", "2/3 ≈ 0,667 (3 c. s.)", "2 de cada 3",
        "0,667 con 3 cifras significativas", "0,6 periodico", "La probabilidad es de 0,667.", "2/3, o sea 0,667",
        "P(estacion) = 0,667", "1,2x = 0,8 así que x = 0,667", "a largo plazo, 2/3", "x = 0,8/1,2 = 0,667",
        "0,667 (valor redondeado)", "p = 0,667 y 1 - p = 0,333",
    ],
    ("fr", "share"): [
        "66,7\u202f%", "environ 0,667", "2/3 soit 66,7 %", "0,667 à 10^-3 près", "0,667 (3 déc.)", "2 chances sur 3",
        "0,667 arrondi au millième", "1,2x = 0,8 d’où x = 2/3", "1,2x = 0,8 d'ou x = 2/3", "0,667 à l'ecole",
        "La probabilité d’être à l’école est d’environ 0,667", "à long terme : 2/3", "66,7 pour cent",
    ],
    ("es", "count"): [
        "1.200", "1 200", "1200 clientes", "unos 1.200 clientes habituales", "1200 de los 1.800", "1.200,0",
        "1200 (al entero más próximo)", "1800 · 2/3 = 1200", "2,5 × 480 = 1200",
    ],
    ("fr", "count"): [
        "1\u202f200", "1.200 élèves", "il y aura 1 200 eleves", "1 200 (à l’unité près)", "1200 sur 1 800",
    ],
    ("es", "counts"): [
        "1.080 ; 720", "1 080 y 720", "(1.080; 720)", "720 en la oficina y 1080 en la estacion",
        "1080 y 720 después de 1 año", "Oficina: 720 y Estación: 1.080",
    ],
    ("fr", "counts"): ["1 080 ; 720", "1080 et 720", "720 à l’usine et 1 080 à l’école", "1080 ; 720 après 1 an"],
    ("es", "steady_state"): [
        "0,667; 0,333", "0,667 0,333", "0,667, 0,333", "0,667,0,333", "0,667 y 0,333", "0,667 Y 0,333",
        "x = 0,667 y y = 0,333", "x = 2/3 e y = 1/3", "y = 1/3 y x = 2/3", "x 0,667 y 0,333", "0,333 y 0,667 x",
        "x 0,667 y y 0,333", "(x y) = (2/3 1/3)", "O = 1/3 y E = 2/3", "Oficina 1/3, ESTACION 2/3",
        "1/3 y 2/3 en el orden Oficina, Estación", "x = 2/3; y = 1/3 y x + y = 1", "estado estable: 66,7 % y 33,3 %",
    ],
    ("fr", "steady_state"): [
        "(0,667 ; 0,333)", "x = 2/3 ; y = 1/3", "y = 1/3 et x = 2/3", "Usine : 0,333 ; Ecole : 0,667",
        "U = 1/3 ; É = 2/3", "1/3 ; 2/3 dans l’ordre Usine, École", "L’état stable est (2/3 ; 1/3)",
    ],
    ("es", "matrix"): ["0,6 0,8; 0,4 0,2", "0,6;0,8\n0,4;0,2", "0,6 0,8 / 0,4 0,2", "T = (0,6 0,8) y (0,4 0,2)"],
    ("fr", "matrix"): ["[0,6 0,8 ; 0,4 0,2]", "0,2 0,4 ; 0,8 0,6 dans l’ordre Usine, Ecole"],
    ("es", "eigenvalues"): [
        "1 y -0,2", "λ = 1; λ = −0,2", "λ = 1 o λ = -0,2", "λ1 = 1 y λ2 = -0,2", "-0,2, 1",
        "Los valores propios son 1 y -0,2", "λ² - 0,8λ - 0,2 = 0; λ = 1 o λ = -0,2",
    ],
    ("fr", "eigenvalues"): [
        "λ = 1 ; λ = −0,2", "1 et -0,2", "valeurs propres : 1 ; -0,2", "λ² - 0,8λ - 0,2 = 0 d’où λ = 1 ou λ = -0,2",
    ],
    ("es", "eigenvector"): ["(2; 1), o cualquier múltiplo no nulo", "(1; 0,5) para λ = 1", "0,5(4; 2)"],
    ("fr", "eigenvector"): ["(1 ; 0,5), ou tout multiple non nul de ce vecteur", "pour λ = 1 : (2 ; 1)"],
    ("es", "diagonalise"): [
        "P = [2 1; 1 -1] y D = [1 0; 0 -0,2]", "por ejemplo, P = [2 1; 1 -1] y D = diag(1; -0,2)",
    ],
    ("fr", "diagonalise"): [
        "P = [2 1; 1 -1] et D = [1 0; 0 -0,2]", "par exemple P = (2 1 ; 1 -1) ; D = (1 0 ; 0 −0,2)",
    ],
    ("es", "formula"): [
        "0,667 + 0,333·(-0,2)^n", "2/3 + (1/3)(-0,2)^n, o cualquier expresión equivalente", "0,(6) + (-0,2)^y/3",
        "p(n) = 2/3 + (-0,2)^n/3 para todo n ≥ 0",
    ],
    ("fr", "formula"): ["u_n = 2/3 + 1/3 × (−0,2)^n où n ≥ 0", "2/3 + (-0,2)^n/3, ou toute forme équivalente"],
    ("es", "equations"): [
        "0,4x = 0,8 y; x + y = 1", "0,4x = 0,8 y\nx + y = 1", "0,4x = 0,8y y x + y = 1", "0,4x = 0,8 y y x + y = 1",
        "x + y = 1 y 0,4x = 0,8 y", "x = 2 y y y + x = 1", "x + y = 1 y -0,4x + 0,8 y = 0", "x = 2y e y = 1 - x",
        "0,8 y - 0,4 x = 0, y x + y = 1", "x + y = 1 y\nx = 2 y", "0,4e = 0,8 o y e + o = 1",
        "0,6x + 0,8y = x; 0,4x + 0,2y = y y x + y = 1, o cualquier sistema equivalente",
    ],
    ("fr", "equations"): [
        "0,4x = 0,8 y et x + y = 1", "0,4x = 0,8y avec x + y = 1", "0,4 ecole = 0,8 usine ; école + usine = 1",
    ],
    ("es", "regular"): ["Sí", "si", "SÍ.", "¡Sí!", "Sí, porque T no tiene ceros", "sí, lo es", "yes", "Oui"],
    ("fr", "regular"): ["Oui", "oui, car T n’a pas de zéro", "Oui : tous les coefficients sont non nuls", "Sí", "vrai"],
    ("es", "absorbing_states"): ["Ninguno", "ningun estado", "No hay estados absorbentes.", "none"],
    ("fr", "absorbing_states"): ["Aucun", "il n’y en a pas", "Aucun n'est absorbant"],
}  # fmt: skip
WRONG = {
    ("es", "share"): ["0,6", "aprox. 0,333", "1 de cada 3"],
    ("es", "count"): ["1.300 clientes", "1 300"],
    ("es", "steady_state"): ["0,333 y 0,667", "y = 2/3 y x = 1/5", "oficina 2/3 y estacion 1/3"],
    ("fr", "steady_state"): ["2/3 à l’usine et 1/3 à l’école", "0,6 ; 0,4"],
    ("es", "equations"): ["0,4x = 0,6 y\nx + y = 1", "x + y = 1 y 0,4x = 0,6 y", "x = 3y y x + y = 1"],
    ("fr", "equations"): ["0,4x = 0,6y et x + y = 1"],
    ("es", "eigenvalues"): ["1 y 0,2"],
    ("es", "regular"): ["No", "no, porque tiene ceros", "Non"],
    ("fr", "regular"): ["Non", "No", "non, car il y a un zéro"],
    ("es", "absorbing_states"): ["estacion y oficina"],
    ("fr", "absorbing_states"): ["seulement l’ecole"],
}
UNCLEAR = {
    ("es", "share"): [
        "no 0,667", "0,667 o 0,333", "p = 0,333 o p = 0,667", "menos de 0,667", "P(oficina) = 0,667", "1,2x = 0,667",
        "0,667 ni idea",
    ],
    ("fr", "share"): ["pas 0,667", "0,333 ou 0,667", "plus de 0,667", "0,667 à l’usine", "peut-être 2/3"],
    ("es", "count"): ["1200 años", "1,2 mil"],
    ("es", "counts"): ["1080 y 720 después de 5 años"],
    ("es", "steady_state"): ["0,6,0,4", "2/3 o 1/3", "s = (1/3; 2/3) o s = (2/3; 1/3)"],
    ("fr", "eigenvalues"): ["1,-0,2", "1,0,2"],
    ("es", "formula"): ["p = 0,5^n o p = 2/3 + (-0,2)^n/3"],
    ("es", "equations"): ["0,4x = 0,8 y x + y = 1"],
    ("fr", "equations"): ["x = 2y ou x = 3y ; x + y = 1"],
    ("es", "regular"): ["sí o no", "Sí, pero no sé", "sí, porque no lo es", "no sé", "No, sí lo es"],
    ("fr", "regular"): [
        "oui ou non", "Oui, mais non", "si, mais pas sûr", "oui, car elle ne l’est pas", "Oui, périodique",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("code", "part", "typed"), rows(RIGHT))
def test_right(code, part, typed):
    assert mark(code, part, typed) == ("correct", "correct")


@pytest.mark.parametrize(("code", "part", "typed"), rows(WRONG))
def test_wrong(code, part, typed):
    assert mark(code, part, typed)[0] == "incorrect"


@pytest.mark.parametrize(("code", "part", "typed"), rows(UNCLEAR))
def test_unclear(code, part, typed):
    assert mark(code, part, typed)[0] == "review"


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [("Sí", "correct"), ("si", "correct"), ("Oui", "correct"), ("Non", "incorrect"), ("o", "review")],
)
def test_an_english_sheet_takes_any_languages_yes_and_no(typed, outcome):
    assert mark_typed(f"{ROBIN}, parts: [regular]", typed)[0][0] == outcome


@pytest.mark.parametrize(
    ("states", "typed", "outcome"),
    [
        ("X, Y, Z", "X y Z", "correct"),
        ("X, Y, Z", "X, Y y Z", "incorrect"),
        ("X, Y, Z", "x y z", "review"),
        ("N, O, E", "N y E", "correct"),
        ("N, O, E", "N o E", "review"),
        ("Papá, Papa, Tío", "papá y tio", "correct"),
        ("Papá, Papa, Tío", "papa y tio", "incorrect"),
    ],
)
def test_states_that_look_like_a_conjunction_or_like_each_other(states, typed, outcome):
    question = f"states: [{states}], matrix: '1 0.3 0; 0 0.5 0; 0 0.2 1', parts: [absorbing_states]"
    assert mark_typed(question, typed, top="language: es")[0][0] == outcome


def test_a_repeated_eigenvalue_with_a_decimal_comma_may_be_listed_once():
    question = "states: [A, B, C], matrix: '1 0.3 0; 0 0.5 0; 0 0.2 1', parts: [eigenvalues]"
    assert mark_typed(question, "1 ; 0,5", top="language: fr")[0][0] == "correct"


@pytest.mark.parametrize("code", GRAMMARS)
def test_every_language_lists_words_under_the_english_names(code):
    english, own = (tomllib.loads((ROOT / f"templates/languages/{c}.toml").read_text("utf-8")) for c in ("en", code))
    assert {name: type(value) for name, value in own.items()}.items() <= {
        name: type(value) for name, value in english.items()
    }.items()
    assert own["yes"] and own["no"]


def test_words_are_loaded_only_when_an_answer_has_some():
    script = """
import sys
from fractions import Fraction
sys.addaudithook(lambda event, args: event == "open" and str(args[0]).endswith(".toml") and print(str(args[0])[-7:]))
from chainmark.grader.marking.marks import Policy, mark_alone
from chainmark.grader.shapes.numeric import Scalar
for typed in ("0.5", "about 0.5"):
    print(mark_alone(typed, Fraction(1, 2), Scalar(), Policy(1)).outcome)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True).stdout
    assert printed.split() == ["correct", "en.toml", "correct"]
