title: Absorbing chains and long-run behaviour
description: Classifying chains, absorption probabilities, and expected numbers of steps
questions:
  - title: Phone battery
    difficulty: easy
    context: A phone battery is tested every six months, and is rated good, worn or dead.
    subject: the battery
    pronoun: it
    step: test
    later: at the next test
    states: [Good, Worn, Dead]
    phrases: {Good: is good, Worn: is worn, Dead: is dead}
    transitions:
      Good: {Good: rest, Worn: 0.15..0.3, Dead: 0.01..0.05}
      Worn: {Worn: rest, Dead: 0.25..0.45}
      Dead: {Dead: 1}
    start: Good
    given: words
    parts:
      - ask: matrix
      - {ask: probability, of: Dead, steps: 4..6}
      - {ask: absorption_time, from: Good}

  - title: Board game token
    skill: classifying chains
    difficulty: medium
    context: In a board game, a token moves between three squares, called Castle, Forest and Marsh.
    subject: the token
    pronoun: it
    step: turn
    states: [Castle, Forest, Marsh]
    phrases: {Castle: is on Castle, Forest: is on Forest, Marsh: is on Marsh}
    structure: [sparse, periodic, reducible]
    given: diagram
    parts: [absorbing_states, regular, unique_steady_state, settles]

  - title: Patrol robot
    skill: classifying chains
    difficulty: hard
    context: A robot patrols four parts of a warehouse, and reports its position once a minute.
    subject: the robot
    pronoun: it
    step: minute
    states: [Dock, Aisle, Office, Yard]
    phrases: {Dock: is at the dock, Aisle: is in the aisle, Office: is in the office, Yard: is in the yard}
    structure: [sparse, periodic]
    grid: 0.1
    given: matrix
    parts: [periodic, steady_state]

  - title: Manuscript
    difficulty: medium
    context: >
      Each month, a story sent to a magazine is with a reader or with the editor, until it is accepted or rejected.
    subject: a story
    pronoun: it
    step: month
    states: [Reader, Editor, Accepted, Rejected]
    phrases: {Reader: is with a reader, Editor: is with the editor, Accepted: is accepted, Rejected: is rejected}
    transitions:
      Reader: {Reader: 0.2..0.4, Editor: 0.2..0.4, Rejected: rest}
      Editor: {Reader: 0.1..0.2, Editor: 0.1..0.3, Accepted: 0.25..0.45, Rejected: rest}
      Accepted: {Accepted: 1}
      Rejected: {Rejected: 1}
    given: diagram
    parts:
      - ask: matrix
      - {ask: absorption_probability, from: Reader, to: Accepted}
      - {ask: absorption_time, from: [Reader, Editor]}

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
      - {ask: probability, of: Qualified, steps: 3}
      - {ask: absorption_probability, from: Junior, to: Qualified}
      - {ask: absorption_time, from: Junior}

  - title: Frog
    difficulty: hard
    context: Once a minute, a frog either stays put or hops between a log, a lily pad and the bank of its pond.
    subject: the frog
    pronoun: it
    step: minute
    states: [Log, Lily, Bank]
    phrases: {Log: is on the log, Lily: is on the lily pad, Bank: is on the bank}
    grid: 0.1
    given: table
    parts:
      - {ask: first_passage, from: Log, to: [Lily, Bank]}
      - {ask: first_passage, from: Log, to: Log}
