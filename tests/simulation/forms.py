"""The forms of answer that are numbers or choices: how each is written, spoilt, guessed and copied."""

from dataclasses import dataclass
from fractions import Fraction

from simulation.arithmetic import changed, diagonal, flipped, times, unit
from simulation.writing import accepted, decimal, grid, listed, percentage, telling, with_comma

GUESSES = [tuple(map(Fraction, text.split())) for text in ("0.5 0.25", "0.6 0.3", "0.2 0.3", "0.6137 0.2219")]


def random_share(rng):
    return Fraction(rng.randrange(101, 900), 1000)


def random_shares(size, rng):
    weights = [random_share(rng) for _ in range(size)]
    return times(1 / sum(weights), weights)


def guessed_shares(size):
    """Return vectors that sum to 1, and that a student could settle on before seeing the sheet."""
    guesses = [(Fraction(1, size),) * size, unit(size, 0)]
    for first in GUESSES:
        first = first[: size - 1]
        rest = size - len(first)
        guesses.append(first + ((1 - sum(first)) / rest,) * rest)
    return guesses


def other_than(x, whole, rng):
    """Return a possible value that is well away from this one."""
    gap = whole * Fraction(rng.randrange(101, 300), 1000)
    return x + gap if x < whole / 2 else x - gap


@dataclass(frozen=True)
class Form:
    whole: Fraction | int | None = 1
    """The most that an entry can be: 1 for a probability, the population for a count, or None."""

    rounds = True
    """Whether a student would round the answer."""

    @property
    def counts(self):
        return self.whole not in (1, None)

    def numbers(self, value):
        """Return the numbers in an answer, in a way that does not depend on how it is ordered or scaled."""
        return tuple(value)

    def clues(self, value):
        """Return the numbers that could show that an answer came from one sheet and not another."""
        return telling(self.numbers(value))

    def each(self, change, value):
        return tuple(map(change, value))

    def same(self, value, key):
        own, true = self.numbers(value), self.numbers(key)
        return len(own) == len(true) and all(accepted(x, y, self.counts) for x, y in zip(own, true, strict=True))

    def equivalent(self, value, rng):
        """Return the same answer as another student might have reached it."""
        return value

    def one_out(self, key, rng):
        """Yield the name of each way of making one error, with its answer."""
        yield from ()

    def copied(self, sheet, key):
        return []


class Number(Form):
    def numbers(self, value):
        return (value,)

    def each(self, change, value):
        return change(value)

    def write(self, value, sheet, rng):
        spellings = [decimal, decimal, with_comma, str]
        if self.whole == 1 and 0 <= value <= 1:
            spellings.append(percentage)
        return rng.choice(spellings)(value)

    def invented(self, key, rng):
        return random_share(rng) * (self.whole or 20)

    def fixed(self, key):
        if self.whole is None:
            return list(map(Fraction, ("1", "2", "2.5", "4", "5", "10")))
        most = 1000 if self.counts else 1
        return [most * Fraction(text) for text in ("0", "1", "1/2", "1/3", "0.25", "0.4", "0.6137")]

    def copied(self, sheet, key):
        return sorted(sheet.printed_numbers)


class Whole(Number):
    rounds = False

    def write(self, value, sheet, rng):
        return rng.choice(["{}", "n = {}"]).format(value)

    def invented(self, key, rng):
        return key + rng.randrange(3, 30)

    def fixed(self, key):
        return list(map(Fraction, (1, 2, 3, 4, 5, 10)))


@dataclass(frozen=True)
class Vector(Form):
    summed: bool = True
    """Whether there is an entry for each state, and they add up to the whole."""

    def same(self, value, key):
        wrong = sum(not accepted(x, y, self.counts) for x, y in zip(value, key, strict=True))
        by_subtraction = self.summed and sum(value) == sum(key)
        return wrong == 0 or (wrong == 1 and by_subtraction)

    def write(self, value, sheet, rng):
        if self.summed and rng.random() < 0.2:
            pairs = rng.sample(list(zip(sheet.states, value, strict=True)), len(value))
            return ", ".join(f"{state}: {decimal(x)}" for state, x in pairs)
        return listed(value, rng)

    def one_out(self, key, rng):
        place = rng.randrange(len(key))
        yield "one_entry_wrong", changed(key, place, other_than(key[place], self.whole, rng))

    def invented(self, key, rng):
        if self.summed:
            return times(self.whole, random_shares(len(key), rng))
        return tuple(random_share(rng) for _ in key)

    def fixed(self, key):
        return [times(1000 if self.counts else 1, guess) for guess in guessed_shares(len(key))]

    def copied(self, sheet, key):
        vectors = [sheet.start, *sheet.T, *flipped(sheet.T), diagonal(sheet.T)]
        return [vector[: len(key)] for vector in vectors if vector and set(vector) <= {0, 1, *sheet.printed_numbers}]


class Unordered(Form):
    def numbers(self, value):
        return tuple(sorted(value))

    def write(self, value, sheet, rng):
        return listed(rng.sample(value, len(value)), rng)

    def one_out(self, key, rng):
        yield "one_entry_wrong", (*key[:-1], other_than(key[-1], 1, rng))

    def invented(self, key, rng):
        return tuple(random_share(rng) for _ in key)

    def fixed(self, key):
        return [(Fraction(1), *guess[:-1]) for guess in guessed_shares(len(key))] + [unit(len(key), 0)]

    def copied(self, sheet, key):
        return [diagonal(sheet.T), (Fraction(1), *diagonal(sheet.T)[1:]), *flipped(sheet.T)]


class Square(Form):
    def numbers(self, value):
        return tuple(p for row in value for p in row)

    def each(self, change, value):
        return tuple(tuple(map(change, row)) for row in value)

    def same(self, value, key):
        return super().same(value, key) or super().same(flipped(value), key)

    def write(self, value, sheet, rng):
        return grid(rng.choice([value, flipped(value)]), rng)

    def one_out(self, key, rng):
        to, source = rng.randrange(len(key)), rng.randrange(len(key))
        yield "one_entry_wrong", changed(key, to, changed(key[to], source, other_than(key[to][source], 1, rng)))

    def invented(self, key, rng):
        return flipped(random_shares(len(key), rng) for _ in key)

    def fixed(self, key):
        guesses = guessed_shares(len(key))
        turning = [tuple(guess[-i:] + guess[:-i] for i in range(len(key))) for guess in guesses]
        return [*turning, flipped([guesses[-2]] * len(key))]

    def copied(self, sheet, key):
        return [sheet.T]


@dataclass(frozen=True)
class Choice(Form):
    options: tuple[str, ...] = ()
    rounds = False

    def numbers(self, value):
        return ()

    def same(self, value, key):
        return value == key

    def write(self, value, sheet, rng):
        return rng.choice([value, value.lower(), value.upper()])

    def invented(self, key, rng):
        return rng.choice([option for option in self.options if option != key])

    def fixed(self, key):
        return list(self.options)


def one_or_all(of, whole, key, slips):
    """Yield the work for a part that asks for a vector, or for just one of its entries."""
    if of is None:
        yield Vector(whole), key
        yield from slips
        return
    yield Number(whole), key[of]
    for name, vector in slips:
        yield name, vector[of]
    for x in key:
        yield "wrong_entry", x
