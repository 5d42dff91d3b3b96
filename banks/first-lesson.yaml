title: "Markov chains: a first lesson"
description: From easy to harder, with two examples for the whole class and two with each student's own numbers
instructions: Questions 1 and 4 are the same for everyone. Questions 2 and 3 have your own numbers.
questions:
  - title: Garden robin
    difficulty: easy
    context: Once a minute, a camera records whether a robin is at the feeder or in the hedge.
    subject: the robin
    pronoun: it
    step: minute
    states: [Feeder, Hedge]
    phrases: {Feeder: is at the feeder, Hedge: is in the hedge}
    matrix: 0.6 0.8; 0.4 0.2
    given: diagram
    parts:
      - ask: matrix
      - ask: steady_state
        prompt: Find the steady state vector by solving equations. Compare it with $T^{100}$.

  - title: Walk or cycle
    difficulty: easy
    context: Each school day, a student either walks or cycles to school.
    subject: the student
    pronoun: she
    step: day
    later: the next day
    initially: Today
    states: [Walk, Cycle]
    phrases: {Walk: walks, Cycle: cycles}
    transitions:
      Walk: {Walk: 0.5..0.9, Cycle: rest}
      Cycle: {Walk: 0.05..0.45, Cycle: rest}
    given: words
    parts:
      - ask: matrix
      - ask: start
      - {ask: state, steps: 2..3}
      - ask: steady_state

  - title: Hamster
    difficulty: medium
    context: Once an hour, a sensor checks whether a hamster is in its nest, on its wheel or at its bowl.
    subject: the hamster
    pronoun: it
    step: hour
    states: [Nest, Wheel, Bowl]
    phrases: {Nest: is in its nest, Wheel: is on its wheel, Bowl: is at its bowl}
    transitions:
      Nest: {Nest: 0.6..0.8, Wheel: 0.1..0.25, Bowl: rest}
      Wheel: {Nest: 0.1..0.3, Wheel: 0.45..0.7, Bowl: rest}
      Bowl: {Nest: 0.3..0.5, Wheel: 0.2..0.4, Bowl: rest}
    start: Nest
    given: diagram
    parts:
      - ask: matrix
      - {ask: probability, of: [Wheel, Bowl], steps: 2..4}
      - ask: steady_state

  - title: Blinking molecule
    difficulty: medium
    context: >
      A dye molecule is filmed under a microscope, one frame at a time. In each frame it is glowing (On),
      dark for the moment (Off), or burnt out for good (Bleached).
    subject: the molecule
    pronoun: it
    step: frame
    states: [On, Off, Bleached]
    phrases: {On: is on, Off: is off, Bleached: is bleached}
    transitions:
      On: {On: 0.8, Off: 0.15, Bleached: 0.05}
      Off: {On: 0.4, Off: 0.6}
      Bleached: {Bleached: 1}
    start: On
    given: words
    parts:
      - ask: matrix
      - {ask: state, steps: 2}
      - {ask: state, steps: 100}
      - ask: steady_state
