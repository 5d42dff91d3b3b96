title: Transition diagrams and matrices
description: Moving between words, diagrams, tables and matrices, and what the entries mean
questions:
  - title: Ferry crossing
    skill: [transition matrices, transition diagrams]
    difficulty: easy
    context: Each morning, the ferry to a small island either sails or is cancelled because of the wind.
    subject: the ferry
    pronoun: it
    step: day
    later: the next day
    states: [Sails, Cancelled]
    phrases: {Sails: sails, Cancelled: is cancelled}
    transitions:
      Sails: {Sails: 0.8..0.95, Cancelled: rest}
      Cancelled: {Sails: 0.45..0.75, Cancelled: rest}
    grid: 0.01
    given: words
    parts:
      - {ask: diagram, marks: 2}
      - ask: matrix

  - title: Playlist
    difficulty: easy
    context: A music app plays jazz, folk and soul. It chooses the style of each track by looking only at the style of the last one.
    subject: the app
    step: track
    states: [Jazz, Folk, Soul]
    phrases: {Jazz: plays jazz, Folk: plays folk, Soul: plays soul}
    structure: sparse
    given: diagram
    parts: [matrix]

  - title: Lift
    skill: [transition matrices, transition diagrams]
    difficulty: medium
    context: The lift in a library serves the basement, the lobby and the gallery. Its position is logged once a minute.
    subject: the lift
    pronoun: it
    step: minute
    states: [Basement, Lobby, Gallery]
    phrases: {Basement: is in the basement, Lobby: is in the lobby, Gallery: is at the gallery}
    transitions:
      Basement: {Basement: 0.3..0.5, Lobby: 0.35..0.55, Gallery: rest}
      Lobby: {Basement: 0.05..0.2, Lobby: 0.5..0.7, Gallery: rest}
      Gallery: {Basement: 0.05..0.15, Lobby: 0.3..0.55, Gallery: rest}
    given: matrix
    parts:
      - ask: meaning
      - {ask: diagram, blanks: 5, marks: 2}

  - title: Allotment
    difficulty: medium
    context: Each year, a gardener plants one bed with beans, onions or squash.
    subject: the gardener
    pronoun: he
    step: year
    later: the next year
    states: [Beans, Onions, Squash]
    phrases: {Beans: plants beans, Onions: plants onions, Squash: plants squash}
    transitions:
      Beans: {Beans: 0.05..0.2, Onions: 0.3..0.6, Squash: rest}
      Onions: {Beans: 0.25..0.5, Onions: 0.05..0.2, Squash: rest}
      Squash: {Beans: 0.45..0.7, Onions: rest, Squash: 0.1..0.25}
    given: table
    parts:
      - ask: missing
      - {ask: journey, steps: 2}

  - title: Office printer
    difficulty: easy
    context: At the start of each hour, an office printer is either working or jammed.
    subject: the printer
    pronoun: it
    step: hour
    states: [Working, Jammed]
    phrases: {Working: is working, Jammed: is jammed}
    transitions:
      Working: {Working: 0.82..0.97, Jammed: rest}
      Jammed: {Working: 0.6..0.8, Jammed: rest}
    given: words
    parts: [which_matrix]

  - title: Is it a transition matrix?
    difficulty: easy
    context: A student writes down the matrix $M$ for a Markov chain with three states.
    states: [A, B, C]
    parts: [valid_matrix]

  - title: Penalty kicks
    skill: [unknown probabilities, paths]
    difficulty: hard
    context: A footballer aims each penalty kick to the left, down the centre or to the right.
    subject: the footballer
    pronoun: she
    step: kick
    states: [Left, Centre, Right]
    phrases: {Left: aims left, Centre: aims down the centre, Right: aims right}
    transitions:
      Left: {Left: 0.25..0.45, Centre: 0.1..0.2, Right: rest}
      Centre: {Left: 0.35..0.55, Centre: 0.05..0.15, Right: rest}
      Right: {Left: 0.4..0.6, Centre: 0.1..0.25, Right: rest}
    given: diagram
    parts:
      - ask: parameter
      - {ask: path, steps: 3}
