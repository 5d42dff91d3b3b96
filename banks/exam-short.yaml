title: "Markov chains: short questions"
description: An exam-style paper of five short questions, for about 45 minutes
instructions: A graphic display calculator is needed. Show your working.
questions:
  - title: Special loaf
    difficulty: medium
    context: Each morning, a baker makes one special loaf, which is rye, spelt or olive.
    subject: the baker
    pronoun: he
    step: day
    later: the next day
    initially: Today
    states: [Rye, Spelt, Olive]
    phrases: {Rye: bakes rye, Spelt: bakes spelt, Olive: bakes olive bread}
    transitions:
      Rye: {Rye: 0.4..0.7, Spelt: 0.1..0.35, Olive: rest}
      Spelt: {Rye: 0.1..0.3, Spelt: 0.45..0.7, Olive: rest}
      Olive: {Rye: 0.15..0.35, Spelt: 0.1..0.3, Olive: rest}
    given: words
    parts:
      - ask: matrix
      - {ask: state, steps: 2..4}
      - ask: steady_state

  - title: River level
    difficulty: easy
    context: Each week, the level of a river is recorded as low, normal or high.
    subject: the river
    pronoun: it
    step: week
    initially: This week
    states: [Low, Normal, High]
    phrases: {Low: is low, Normal: is normal, High: is high}
    transitions:
      Low: {Low: 0.5..0.75, Normal: rest, High: 0.05}
      Normal: {Low: 0.1..0.2, Normal: rest, High: 0.1..0.25}
      High: {Normal: 0.35..0.6, High: rest}
    start: [Low, High]
    given: diagram
    parts:
      - ask: matrix
      - {ask: probability, of: Normal, steps: 2..4}
      - {ask: steady_state, of: High, marks: 2}

  - title: Language club
    difficulty: medium
    context: Each week, every member of a language club practises daily, sometimes or never.
    subject: a member
    step: week
    later: the next week
    initially: At the start of term
    states: [Daily, Sometimes, Never]
    phrases: {Daily: practises daily, Sometimes: sometimes practises, Never: never practises}
    transitions:
      Daily: {Daily: rest, Sometimes: 0.15..0.3, Never: 0.05}
      Sometimes: {Daily: 0.1..0.2, Sometimes: rest, Never: 0.1..0.25}
      Never: {Daily: 0.05, Sometimes: 0.1..0.25, Never: rest}
    start: {Daily: 500..700, Sometimes: 100..200, Never: 20..60}
    given: table
    parts:
      - {ask: count, of: Daily, steps: 2..4, marks: 3}
      - {ask: long_run_count, of: Never, marks: 3}

  - title: Archer
    difficulty: medium
    context: Whether an archer hits the gold with an arrow depends on how her last arrow went.
    subject: the archer
    pronoun: she
    step: arrow
    states: [Hit, Miss]
    phrases: {Hit: hits, Miss: misses}
    transitions:
      Hit: {Hit: 0.55..0.9, Miss: rest}
      Miss: {Hit: 0.2..0.5, Miss: rest}
    given: diagram
    parts:
      - {ask: missing, marks: 1}
      - {ask: path, steps: 3}
      - ask: exact_steady_state

  - title: Solar panels
    difficulty: hard
    context: Each year, every house on a large estate either has solar panels or has none.
    subject: a house
    step: year
    initially: This year
    states: [Solar, None]
    phrases: {Solar: has panels, None: has no panels}
    transitions:
      Solar: {Solar: rest, None: 0.01..0.04}
      None: {Solar: 0.05..0.12, None: rest}
    start: {Solar: 150..400, None: 1600..2400}
    given: words
    parts:
      - ask: matrix
      - {ask: threshold, of: Solar}
