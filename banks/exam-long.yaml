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
      - {ask: arrivals, arrivals: {Canteen: 20..60}, steps: 2, of: Library}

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

  - title: Apprenticeship
    difficulty: hard
    context: >
      At the end of each year, an apprentice glassblower is a junior or a senior, or has qualified, or has left the
      trade.
    subject: an apprentice
    step: year
    states: [Junior, Senior, Qualified, Left]
    phrases: {Junior: is a junior, Senior: is a senior, Qualified: has qualified, Left: has left}
    transitions:
      Junior: {Junior: 0.15..0.35, Senior: rest, Left: 0.1..0.2}
      Senior: {Senior: 0.2..0.4, Qualified: rest, Left: 0.05..0.15}
      Qualified: {Qualified: 1}
      Left: {Left: 1}
    start: Junior
    given: table
    parts:
      - ask: absorbing_states
      - {ask: probability, of: Qualified, steps: 3}
      - ask: unique_steady_state
      - {ask: absorption_probability, from: Junior, to: Qualified}
      - {ask: absorption_time, from: Junior}
