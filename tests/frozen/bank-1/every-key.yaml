# Uses every key, and every option of every kind, that release 1.0.0 accepts.
title: "Every key: a made-up bank"
description: Frozen, to show that released banks go on working
instructions: Answer every part. The set {1, 2} and a price of $5 or $8 stay text.
notation: row
choose: 12
tolerance: 4 sf
accept_transpose: true
questions:
  - title: Mice
    skill: [future states, paths]
    difficulty: easy
    context: >
      Every mouse in a barn is in the loft or on the floor, and $p_n$ is a probability. The braces in {p} and
      {state(0, Loft)} are only text.
    states: [Loft, Floor]
    subject: a mouse
    plural: mice
    pronoun: it
    phrases: {Loft: is in the loft | are in the loft, Floor: runs about}
    step: half hour
    step_plural: half hours
    later: half an hour later
    initially: At dusk
    transitions:
      Loft: {Loft: 0.6..0.9, Floor: rest}
      Floor: {Loft: 0.1..0.3, Floor: rest}
    grid: 0.02
    start: {Loft: 700..900, Floor: 100}
    given: words
    tolerance: 3 sf
    parts:
      - {ask: matrix, accept_transpose: false, marks: 3}
      - start
      - {ask: state, steps: [1, 2], prompt: "Hence {task}"}
      - {ask: count, of: [Loft, Floor], steps: 3..4, tolerance: 0 dp}
      - {ask: arrivals, arrivals: {Loft: 20..60, Floor: 10}, steps: 2, of: Floor, tolerance: rel 1%}
      - {ask: probability, of: random, steps: 3, tolerance: abs 0.001, prompt: "How likely is {of} after {steps} steps?"}

  - contexts:
      - A lamp is checked once a minute.
      - {context: A tap is checked once an hour., states: [Open, Shut], subject: the tap, step: hour}
    states: [On, Off]
    transitions:
      On: {On: 2/3, Off: 1/3}
      Off: {On: 1/4, Off: rest}
    start: {On: 0.7, Off: rest}
    given: table
    accept_transpose: false
    parts: [{ask: power, steps: 2, tolerance: exact}, equations, {ask: exact_steady_state, of: On}]

  - states: [Town, Coast]
    matrix: 0.9 0.05; 0.1 0.95
    start: Town
    population: 1000..2000
    given: diagram
    difficulty: medium
    parts:
      - {ask: threshold, of: Coast, above: 0.4}
      - {ask: threshold, of: Town, below: 0.45}
      - {ask: steady_state, of: Coast}
      - {ask: long_run_count, of: Town}

  - states: [A, B, C]
    structure: regular
    start: mixed
    given: matrix
    skill: paths
    parts:
      - {ask: path, path: [A, B, B, C]}
      - {ask: path, steps: 4}
      - {ask: journey, from: A, to: C, steps: 3}
      - {ask: same_state, of: B, steps: 1, gap: 2}
      - {ask: previous_state, from: A, to: B, steps: 2}
      - {ask: first_passage, from: A, to: C}

  - states: [A, B]
    start: [A, B]
    difficulty: hard
    parts: [eigenvalues, {ask: eigenvector, which: 2}, diagonalise, {ask: formula, of: A}, {ask: limit, of: A}]

  - states: [A, B, C]
    structure: [sparse, absorbing, periodic, reducible]
    start: random
    parts: [absorbing_states, regular, periodic, unique_steady_state, settles]

  - states: [Lost, Behind, Ahead, Won]
    structure: reducible
    parts: [{ask: absorption_probability, from: Behind, to: Won}, {ask: absorption_time, from: Ahead}]

  - {states: [A, B, C], given: matrix, parts: [meaning, {ask: diagram, blanks: 4}]}
  - {states: [A, B, C], parts: [{ask: missing, blanks: 2}]}
  - {states: [A, B, C], given: diagram, parts: [parameter]}
  - {states: [A, B], parts: [which_matrix, valid_matrix]}
  - {states: [A, B], parts: [parameter_from_steady_state]}
