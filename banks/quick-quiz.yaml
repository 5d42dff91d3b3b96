title: "Markov chains: quick quiz"
description: Four small questions for ten minutes, all of which an LMS can mark
questions:
  - title: Cat flap
    difficulty: easy
    context: On the hour, a cat is either indoors or outdoors.
    subject: the cat
    pronoun: it
    step: hour
    states: [Indoors, Outdoors]
    phrases: {Indoors: is indoors, Outdoors: is outdoors}
    transitions:
      Indoors: {Indoors: 0.55..0.9, Outdoors: rest}
      Outdoors: {Indoors: 0.2..0.7, Outdoors: rest}
    given: diagram
    parts:
      - ask: matrix
      - {ask: probability, steps: 2}

  - title: Crossword
    difficulty: easy
    context: Each day, a commuter either finishes the crossword or gives up on it.
    subject: the commuter
    pronoun: he
    step: day
    later: the next day
    states: [Finishes, Gives up]
    phrases: {Finishes: finishes, Gives up: gives up}
    transitions:
      Finishes: {Finishes: 0.5..0.9, Gives up: rest}
      Gives up: {Finishes: 0.15..0.65, Gives up: rest}
    given: matrix
    parts:
      - ask: meaning
      - {ask: steady_state, of: Finishes, marks: 2}

  - title: Foraging bees
    difficulty: easy
    context: Each day, every foraging bee from a hive visits either the clover or the lavender.
    subject: a bee
    step: day
    later: the next day
    initially: Today
    states: [Clover, Lavender]
    phrases: {Clover: visits the clover, Lavender: visits the lavender}
    transitions:
      Clover: {Clover: 0.6..0.9, Lavender: rest}
      Lavender: {Clover: 0.1..0.35, Lavender: rest}
    start: {Clover: 500..1000, Lavender: 3000..5000}
    given: words
    parts:
      - {ask: count, of: random, steps: 1..2}

  - title: Sea state
    difficulty: medium
    context: Each hour, the sea around a lighthouse is logged as calm, choppy or rough.
    subject: the sea
    pronoun: it
    step: hour
    states: [Calm, Choppy, Rough]
    phrases: {Calm: is calm, Choppy: is choppy, Rough: is rough}
    transitions:
      Calm: {Calm: 0.7..0.9, Choppy: rest}
      Choppy: {Calm: 0.1..0.3, Choppy: rest, Rough: 0.1..0.2}
      Rough: {Choppy: 0.2..0.4, Rough: rest}
    given: diagram
    parts:
      - {ask: missing, blanks: 2, marks: 1}
      - {ask: path, steps: 2, marks: 1}
