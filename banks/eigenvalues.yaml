title: Eigenvalues and Markov chains
description: Eigenvalues, eigenvectors, diagonalising, and formulas in n with their limits
questions:
  - title: Night bus
    difficulty: easy
    context: Each night, the last bus of the day is either on time or late.
    subject: the bus
    pronoun: it
    step: night
    states: [On time, Late]
    phrases: {On time: is on time, Late: is late}
    transitions:
      On time: {On time: 0.55..0.95, Late: rest}
      Late: {On time: 0.25..0.8, Late: rest}
    given: matrix
    parts:
      - ask: eigenvalues
      - {ask: eigenvector, which: 1}
      - {ask: eigenvector, which: 2}

  - title: Remote working
    difficulty: medium
    context: Each day, a designer works either at home or in the studio.
    subject: the designer
    pronoun: she
    step: day
    later: the next day
    initially: Today
    states: [Home, Studio]
    phrases: {Home: works at home, Studio: works in the studio}
    transitions:
      Home: {Home: 0.2..0.85, Studio: rest}
      Studio: {Home: 0.1..0.7, Studio: rest}
    given: matrix
    parts:
      - ask: eigenvalues
      - ask: diagonalise
      - {ask: formula, of: Home}
      - {ask: limit, of: Home}

  - title: Seal colony
    difficulty: hard
    context: Each spring, every seal in a colony comes ashore on either the north beach or the south beach of an island.
    subject: a seal
    step: year
    later: the next year
    initially: This year
    states: [North, South]
    phrases: {North: uses the north beach, South: uses the south beach}
    transitions:
      North: {North: 0.6..0.9, South: rest}
      South: {North: 0.05..0.3, South: rest}
    start: {North: 800..1200, South: 100..400}
    given: words
    parts:
      - ask: matrix
      - {ask: formula, of: South, marks: 6}
      - {ask: limit, of: South}

  - title: Thermostat
    difficulty: hard
    context: Once an hour, a thermostat sets the heating in a greenhouse to low, medium or high.
    subject: the heating
    pronoun: it
    step: hour
    states: [Low, Medium, High]
    phrases: {Low: is low, Medium: is medium, High: is high}
    grid: 0.1
    given: matrix
    parts:
      - {ask: eigenvalues, marks: 4}
      - {ask: eigenvector, which: 1, marks: 3}
