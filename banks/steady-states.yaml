title: Steady states
description: The equations, exact fractions, long-run numbers and unknown probabilities
questions:
  - title: Two choices
    difficulty: easy
    states: [First, Second]
    contexts:
      - context: Every lunchtime, a librarian buys either soup or a salad.
        states: [Soup, Salad]
        subject: the librarian
        pronoun: he
        step: day
        later: the next day
        phrases: {Soup: buys soup, Salad: buys a salad}
      - context: Every Sunday, a runner trains either on the track or on the trails.
        states: [Track, Trails]
        subject: the runner
        pronoun: she
        step: week
        later: the next Sunday
        phrases: {Track: trains on the track, Trails: trains on the trails}
    transitions:
      First: {First: 0.3..0.9, Second: rest}
      Second: {First: 0.1..0.7, Second: rest}
    given: words
    parts:
      - ask: matrix
      - ask: equations
      - {ask: exact_steady_state, marks: 2}

  - title: Arcade ghost
    difficulty: easy
    context: In a video game, a ghost haunts the cellar, the hall and the tower of a castle.
    subject: the ghost
    pronoun: it
    step: turn
    states: [Cellar, Hall, Tower]
    phrases: {Cellar: is in the cellar, Hall: is in the hall, Tower: is in the tower}
    structure: [sparse, absorbing]
    grid: 0.1
    given: matrix
    parts:
      - {ask: power, steps: 2}
      - ask: regular

  - title: Wind turbine
    difficulty: medium
    context: Every hour, the output of a wind turbine is recorded as none, low or high.
    subject: the output
    pronoun: it
    step: hour
    states: [None, Low, High]
    phrases: {None: is zero, Low: is low, High: is high}
    transitions:
      None: {None: 0.55..0.8, Low: rest}
      Low: {None: 0.05..0.2, Low: 0.55..0.75, High: rest}
      High: {Low: 0.15..0.4, High: rest}
    given: diagram
    parts:
      - ask: equations
      - ask: steady_state

  - title: Vegetable boxes
    difficulty: medium
    context: A farm delivers boxes of vegetables. Each month, every customer chooses a small, medium or large box.
    subject: a customer
    step: month
    later: the next month
    states: [Small, Medium, Large]
    phrases: {Small: chooses a small box, Medium: chooses a medium box, Large: chooses a large box}
    transitions:
      Small: {Small: rest, Medium: 0.1..0.25, Large: 0.05}
      Medium: {Small: 0.05..0.2, Medium: rest, Large: 0.05..0.2}
      Large: {Small: 0.05..0.1, Medium: 0.15..0.3, Large: rest}
    population: 600..1200
    given: words
    parts:
      - ask: matrix
      - ask: steady_state
      - {ask: long_run_count, of: random, marks: 1}

  - title: Grazing goat
    skill: [steady states, unknown probabilities]
    difficulty: hard
    context: A goat spends each day either in the meadow or on the crag above it.
    subject: the goat
    pronoun: it
    step: day
    states: [Meadow, Crag]
    phrases: {Meadow: is in the meadow, Crag: is on the crag}
    transitions:
      Meadow: {Meadow: 0.4..0.9, Crag: rest}
      Crag: {Meadow: 0.1..0.6, Crag: rest}
    given: matrix
    parts:
      - ask: parameter_from_steady_state
      - {ask: journey, steps: 2..3}

  - title: Museum guide
    difficulty: hard
    context: A museum guide moves between three rooms, and spends each quarter of an hour in one of them.
    subject: the guide
    pronoun: he
    step: quarter of an hour
    step_plural: quarters of an hour
    states: [Fossils, Maps, Clocks]
    phrases: {Fossils: is with the fossils, Maps: is with the maps, Clocks: is with the clocks}
    structure: sparse
    grid: 1/6
    given: matrix
    parts:
      - {ask: exact_steady_state, marks: 4}
