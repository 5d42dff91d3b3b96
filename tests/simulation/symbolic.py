"""The forms of answer that can be scaled or rearranged, and still be the same answer."""

from fractions import Fraction
from math import lcm
from string import ascii_lowercase

from simulation.arithmetic import changed, diagonal, flipped, null_space, plus, times, unit
from simulation.forms import GUESSES, Form, guessed_shares, other_than, random_share, random_shares
from simulation.writing import decimal, grid, listed, summed, telling

ONE = Fraction(1)


def _ratios(vector):
    first = next((x for x in vector if x), ONE)
    return times(1 / first, vector)


def _opposite(size):
    """Return (1, −1, 0, ...), which is an eigenvector of every chain with two states."""
    return changed(unit(size, 0), 1, -ONE)


class Direction(Form):
    rounds = False

    @staticmethod
    def in_whole_numbers(vector):
        return times(lcm(*(x.denominator for x in vector)), vector)

    def numbers(self, value):
        return _ratios(value)

    def clues(self, value):
        return telling(x / y for x in value for y in value if y)

    def write(self, value, sheet, rng):
        whole = self.in_whole_numbers(value)
        return listed(rng.choice([whole, times(-2, whole), _ratios(value)]), rng)

    def one_out(self, key, rng):
        """The other entries must still show a ratio, so there must be three."""
        if telling(_ratios(key[:-1])):
            yield "one_entry_wrong", (*key[:-1], key[-1] + 3 * max(map(abs, key)))

    def invented(self, key, rng):
        return tuple(1000 * random_share(rng) for _ in key)

    def fixed(self, key):
        return [*guessed_shares(len(key)), _opposite(len(key))]

    def copied(self, sheet, key):
        return [vector for vector in (*flipped(sheet.T), *sheet.T) if any(vector)]


class Factors(Form):
    """The eigenvalues, and then their eigenvectors."""

    rounds = False

    def numbers(self, value):
        pairs = sorted(zip(*value, strict=True))
        return tuple(x for eigenvalue, vector in pairs for x in (eigenvalue, *_ratios(vector)))

    def equivalent(self, value, rng):
        pairs = rng.sample(list(zip(*value, strict=True)), len(value[0]))
        return flipped((eigenvalue, times(rng.choice([1, -1, 2]), vector)) for eigenvalue, vector in pairs)

    def write(self, value, sheet, rng):
        values, vectors = value
        D = [times(eigenvalue, unit(len(values), place)) for place, eigenvalue in enumerate(values)]
        return f"P = {grid(flipped(vectors), rng)}\nD = {grid(D, rng)}"

    def one_out(self, key, rng):
        values, vectors = key
        spoilt = changed(vectors[0], 0, vectors[0][0] + rng.randrange(1, 4) * abs(vectors[0][0] or 1) + 1)
        yield "one_entry_wrong", (values, (spoilt, *vectors[1:]))

    def invented(self, key, rng):
        values, vectors = key
        return tuple(random_share(rng) for _ in values), tuple(Direction().invented(each, rng) for each in vectors)

    def fixed(self, key):
        size = len(key[0])
        vectors = ((ONE,) * size, _opposite(size), *(unit(size, place) for place in range(2, size)))
        return [((ONE, *guess[:-1]), vectors) for guess in guessed_shares(size)]

    def copied(self, sheet, key):
        return [(diagonal(sheet.T), flipped(sheet.T))]


class Formula(Form):
    """Each base, with its coefficient."""

    def numbers(self, value):
        return tuple(x for term in sorted(value) if term[1] for x in term)

    def each(self, change, value):
        return tuple((base, change(size)) for base, size in value)

    def write(self, value, sheet, rng):
        power = rng.choice(["({})^n", "*({})^n", " × ({})^n"])
        terms = [(size, "" if base == 1 else power.format(decimal(base))) for base, size in value]
        return summed(rng.sample(terms, len(terms)))

    def one_out(self, key, rng):
        *others, (base, size) = [term for term in key if term[1]]
        yield "one_term_wrong", (*others, (base, other_than(size, self.whole, rng)))

    def invented(self, key, rng):
        return ((ONE, self.whole * random_share(rng)), (random_share(rng), self.whole * random_share(rng) / 10))

    def fixed(self, key):
        whole = 1000 if self.counts else 1
        return [((ONE, whole * share), (base, whole * (1 - share))) for share, base in [*GUESSES, (ONE / 2, ONE / 2)]]

    def copied(self, sheet, key):
        return [((p, sum(sheet.start)),) for p in diagonal(sheet.T) if p]


class Polynomial(Form):
    """The coefficients, from the highest power down."""

    rounds = False

    def numbers(self, value):
        return _ratios(value)

    def write(self, value, sheet, rng):
        letter, factor = rng.choice("λxk"), rng.choice([1, 1, -1, 100])
        powers = [*(f"{letter}^{n}" for n in range(len(value) - 1, 1, -1)), letter, ""]
        return summed(zip(times(factor, value), powers, strict=True)) + rng.choice(["", " = 0"])

    def one_out(self, key, rng):
        yield "one_entry_wrong", (*key[:-1], other_than(key[-1], 1, rng))

    def invented(self, key, rng):
        return (ONE, *(-random_share(rng) for _ in key[1:]))

    def fixed(self, key):
        """Each has the root 1, as every right answer does."""
        others = [(ONE, *times(-1, guess[: len(key) - 2])) for guess in guessed_shares(len(key) - 1)]
        return [plus((*other, 0), (0, *times(-1, other))) for other in others]

    def copied(self, sheet, key):
        return [(ONE, *times(-1, diagonal(sheet.T)))]


class System(Form):
    """Each equation's coefficients, and then its right-hand side."""

    rounds = False

    def numbers(self, value):
        return tuple(x for solution in null_space(value) for x in solution)

    def clues(self, value):
        return super().clues(value) | telling(x for row in value for x in row)

    def write(self, value, sheet, rng):
        letters = "xyzw" if sheet.size <= 4 else ascii_lowercase[: sheet.size]
        equations = []
        for place, (*row, right) in enumerate(value):
            if not right and place < len(row) and rng.random() < 0.7:
                row, right = changed(row, place, row[place] + 1), letters[place]
            equations.append(f"{summed(zip(row, letters, strict=False))} = {right}")
        return rng.choice(["\n", "; ", ", "]).join(equations)

    @staticmethod
    def _solved_by(shares):
        size = len(shares)
        ratios = [changed(times(-shares[0], unit(size + 1, i)), 0, shares[i]) for i in range(1, size)]
        return (*ratios, (ONE,) * (size + 1))

    def invented(self, key, rng):
        return self._solved_by(random_shares(len(key[0]) - 1, rng))

    def fixed(self, key):
        size = len(key[0]) - 1
        return [*map(self._solved_by, guessed_shares(size)), ((ONE,) * (size + 1),)]
