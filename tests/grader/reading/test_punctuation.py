"""Points, commas and words that have two meanings.

From 600 of 3000 members in the first state, T = [0.8 0.3; 0.2 0.7] gives 1800 - 1200(0.5)^n there.
The steady state is (0.6, 0.4), and the characteristic polynomial is (x - 1)(x - 0.5).
"""

import pytest
from support import mark_typed

PARTS = {
    "formula": "{ask: formula, of: Or}",
    "share": "{ask: steady_state, of: Or}",
    "least": "{ask: threshold, of: Or, above: 1750}",
    "polynomial": "characteristic_polynomial",
}
STORIES = {"en": "step: month", "es": "step: mes, subject: una socia", "fr": "step: année, subject: un élève"}


def outcome(code, part, typed):
    start = "{Or: 600, Argent: 2400}" if part in ("formula", "least") else "Or"
    chain = f"states: [Or, Argent], matrix: '0.8 0.3; 0.2 0.7', start: {start}"
    question = f"{chain}, {STORIES[code]}, parts: [{PARTS.get(part, part)}]"
    return mark_typed(question, typed, top=f"language: {code}")[0][0]


EVERYWHERE = {
    ("formula", "correct"): [
        "1.800-1.200·(0,5)^n", "1.800 - 1.200·0,5^n", "1.800-1200·0,5^n", "3.000(0,6-0,4·0,5^n)", "1800-1200:2^n",
        "1,800-1,200(0.5)^n", "1 800 - 1 200·0,5^n", "1'800-1'200*0.5^n", "1800-1200(,5)^n", "1800-1200.(0,5)^n",
        "for all n, u = 1800 - 1200/2^n", "u(n): 1800 - 1200/2^n", "1800-1200.2^-n", "1.800-1.200x0,5^n",
    ],
    ("formula", "incorrect"): ["1.800-1.300(0,5)^n", "1 800 + 1 200(0.5)^n", "1800-1200:3^n"],
    ("share", "correct"): [
        ",6", "'6", "’6", "'0.6", "'3/5", "p = ,6", "600/1.000", "600/1,000", "1 800/3 000", "1.800/3000",
        "1,800 out of 3,000", "1.200/2", "P(Or) = 0,6", "p(or) = 0,6", "Or : 0,6",
    ],
    ("share", "incorrect"): [",7", "'7", "700/1.000"],
    ("share", "review"): ["p = 0.3 or p = 0.6", "0.3 or 0.6", "P(Argent) = 0,6"],
    ("steady_state", "correct"): ["(,6; ,4)", ",6 ,4", "0,6 ,4", "('6; '4)", "Argent 0,4; Or 0,6", "600/1.000; 2/5"],
    ("eigenvector", "correct"): ["(1.800; 1.200)", "(1.800; 1200)", "(1,800; 1200)", "3 ,2"],
    ("matrix", "correct"): [",8 ,3; ,2 ,7", "row 1: 0,8 0,3; row 2: 0,2 0,7"],
    ("matrix", "review"): ["row 2: 0,2 0,7; row 1: 0,8 0,3"],
    ("equations", "correct"): ["2.000x = 3000y; x + y = 1", "0,2x = 0,3y <=> 2x = 3y; x + y = 1", ",2x = ,3y; x+y=1"],
    ("polynomial", "correct"): ["(λ-1).(λ-0,5)", "1.000x² - 1.500x + 500", "The polynomial is a^2 - 1.5a + 0.5"],
    ("regular", "correct"): ["Yes, it is regular", "It's regular.", "The chain is regular because T has no zeros"],
    ("regular", "incorrect"): ["No, it is not regular", "not regular"],
    ("regular", "review"): ["No, it is regular", "Yes, it is not regular", "Yes, it is periodic", "regular?"],
    ("periodic", "correct"): ["No, it is not periodic", "No, aperiodic"],
    ("settles", "correct"): ["Yes, it converges"],
    ("unique_steady_state", "correct"): ["Yes, it has exactly one steady state"],
    ("absorbing_states", "correct"): ["∅", "{}"],
}  # fmt: skip
OWN = {
    ("es", "formula", "correct"): ["1.800 - 1.200·0,5^n socias", "1.800-1.200.0,5^n", "1800-0,5^n.1200"],
    ("es", "share", "correct"): ["6,0.10^-1", "6.10⁻¹"],
    ("es", "least", "correct"): ["como mínimo 5 meses", "a partir del mes 5"],
    ("es", "polynomial", "correct"): ["El polinomio es -x²+1,5x-0,5"],
    ("es", "regular", "correct"): ["Sí, es regular", "Es regular"],
    ("es", "regular", "incorrect"): ["No es regular", "No, no es regular"],
    ("es", "regular", "review"): ["No, es regular", "Sí, no es regular"],
    ("es", "matrix", "correct"): ["fila 1: 0,8 0,3; fila 2: 0,2 0,7"],
    ("fr", "formula", "correct"): ["pour tout n, u_n = 1800-1200.0,5^n", "pour tout n, 1800 - 1200×0,5^n"],
    ("fr", "least", "correct"): ["à partir de la 5e année"],
    ("fr", "polynomial", "correct"): ["Le polynôme caractéristique est x²-1,5x+0,5"],
    ("fr", "regular", "correct"): ["Oui, elle est régulière"],
    ("fr", "periodic", "correct"): ["Non, elle n’est pas périodique"],
}
CASES = [(code, *case, answers) for case, answers in EVERYWHERE.items() for code in STORIES]
CASES += [(*case, answers) for case, answers in OWN.items()]


@pytest.mark.parametrize(("code", "part", "expected", "answers"), CASES)
def test_outcome(code, part, expected, answers):
    assert {typed: outcome(code, part, typed) for typed in answers} == dict.fromkeys(answers, expected)
