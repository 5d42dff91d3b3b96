title: "Markov chains: extended questions"
description: An exam-style paper of three long questions, for about an hour
instructions: A graphic display calculator is needed. Show your working.
questions:
  - title: Reusable cups
    difficulty: hard
    context: >
      A university lends out reusable cups. Every evening, each cup has been returned to the library, the canteen
      or the gym.
    subject: a cup
    step: day
    later: the next evening
    initially: This evening
    states: [Library, Canteen, Gym]
    phrases: {Library: is at the library, Canteen: is at the canteen, Gym: is at the gym}
    transitions:
      Library: {Library: rest, Canteen: 0.2..0.35, Gym: 0.05..0.1}
      Canteen: {Library: 0.15..0.3, Canteen: rest, Gym: 0.05..0.15}
      Gym: {Library: 0.05..0.15, Canteen: 0.15..0.3, Gym: rest}
    start: {Library: 200..400, Canteen: 200..400, Gym: 600..1000}
    given: words
    parts:
      - ask: diagram
      - ask: matrix
      - {ask: state, steps: 2..3}
      - ask: steady_state
      - {ask: long_run_count, of: Canteen, marks: 1}
      - {ask: threshold, of: Gym}

  - title: Noisy signal
    difficulty: hard
    context: >
      A signal, which is either high or low, is passed along a line of relays. Each relay may flip the signal before
      passing it on.
    subject: the signal
    pronoun: it
    step: relay
    states: [High, Low]
    phrases: {High: is high, Low: is low}
    transitions:
      High: {High: rest, Low: 0.04..0.2}
      Low: {High: 0.02..0.16, Low: rest}
    grid: 0.02
    start: High
    given: diagram
    parts:
      - ask: matrix
      - ask: eigenvalues
      - ask: diagonalise
      - {ask: formula, of: High}
      - {ask: limit, of: High}
      - {ask: previous_state, from: High, to: Low, steps: 3..4}

  - title: Lifeguard
    difficulty: hard
    context: >
      Each day, a lifeguard is sent to the beach, the lake or the pool. Where she is sent depends only on where she
      worked the day before.
    subject: the lifeguard
    pronoun: she
    step: day
    later: the next day
    initially: Today
    states: [Beach, Lake, Pool]
    phrases: {Beach: works at the beach, Lake: works at the lake, Pool: works at the pool}
    transitions:
      Beach: {Beach: 0.4..0.7, Lake: 0.1..0.4, Pool: rest}
      Lake: {Beach: 0.1..0.4, Lake: 0.3..0.7, Pool: rest}
      Pool: {Beach: 0.1..0.4, Lake: 0.1..0.4, Pool: rest}
    grid: 0.1
    given: diagram
    parts:
      - ask: parameter
      - {ask: path, steps: 3}
      - {ask: same_state, of: random, steps: 2..3, gap: 1}
      - ask: exact_steady_state
