title: Future states
description: State vectors, powers, expected numbers, paths and populations with arrivals
questions:
  - title: Mountain summit
    difficulty: easy
    context: At dawn each day, a ranger notes whether the summit of a mountain is clear or in cloud.
    subject: the summit
    pronoun: it
    step: day
    later: the next day
    initially: Today
    states: [Clear, Cloud]
    phrases: {Clear: is clear, Cloud: is in cloud}
    transitions:
      Clear: {Clear: 0.5..0.85, Cloud: rest}
      Cloud: {Clear: 0.1..0.4, Cloud: rest}
    given: matrix
    parts:
      - {ask: power, steps: 2}
      - {ask: state, steps: 3..4}

  - title: Goalkeeper
    difficulty: easy
    context: In training, a goalkeeper faces one penalty after another, and dives left or right for each.
    subject: the goalkeeper
    pronoun: he
    step: penalty
    states: [Left, Right]
    phrases: {Left: dives left, Right: dives right}
    transitions:
      Left: {Left: 0.15..0.45, Right: rest}
      Right: {Left: 0.35..0.85, Right: rest}
    given: diagram
    parts:
      - {ask: path, steps: 2}
      - {ask: journey, steps: 2}

  - title: Library books
    difficulty: easy
    context: Each week, every book in a school library is either on the shelves or on loan.
    subject: a book
    step: week
    later: the next week
    initially: This week
    states: [Shelves, Loan]
    phrases: {Shelves: is on the shelves, Loan: is on loan}
    transitions:
      Shelves: {Shelves: rest, Loan: 0.1..0.3}
      Loan: {Shelves: 0.35..0.6, Loan: rest}
    start: {Shelves: 600..900, Loan: 100..200}
    given: matrix
    parts:
      - ask: start
      - {ask: arrivals, arrivals: {Shelves: 20..60}, steps: 1}

  - title: Hire scooters
    difficulty: medium
    context: A seaside town has electric scooters for hire. Each night, every scooter is left at the pier, the station or the park.
    subject: a scooter
    step: night
    later: the next night
    initially: Tonight
    states: [Pier, Station, Park]
    phrases: {Pier: is at the pier, Station: is at the station, Park: is at the park}
    transitions:
      Pier: {Pier: 0.6..0.75, Station: 0.1..0.25, Park: rest}
      Station: {Pier: 0.15..0.3, Station: 0.55..0.7, Park: rest}
      Park: {Pier: 0.15..0.3, Station: 0.1..0.2, Park: rest}
    start: {Pier: 60..120, Station: 300..400, Park: 100..200}
    given: words
    parts:
      - ask: matrix
      - ask: start
      - {ask: state, steps: 2..3}

  - title: Digital tickets
    difficulty: medium
    context: A bus company sells monthly passes, which are either on paper or on a phone.
    subject: a passenger
    step: month
    later: the next month
    states: [Paper, Phone]
    phrases: {Paper: uses a paper pass, Phone: uses a phone pass}
    transitions:
      Paper: {Paper: rest, Phone: 0.1..0.2}
      Phone: {Paper: 0.02..0.06, Phone: rest}
    start: {Paper: 0.8..0.9, Phone: rest}
    population: 4000..8000
    given: table
    parts:
      - {ask: count, of: Phone, steps: 2}
      - {ask: threshold, of: Phone}

  - title: Chess openings
    skill: paths
    difficulty: hard
    context: A chess player has one game a day, which she opens with the king's pawn, the queen's pawn or a knight.
    subject: the player
    pronoun: she
    step: day
    initially: Today
    states: [King, Queen, Knight]
    phrases: {King: opens with the king's pawn, Queen: opens with the queen's pawn, Knight: opens with a knight}
    transitions:
      King: {King: 0.5..0.7, Queen: 0.15..0.3, Knight: rest}
      Queen: {King: 0.2..0.4, Queen: 0.4..0.6, Knight: rest}
      Knight: {King: 0.3..0.5, Queen: 0.1..0.25, Knight: rest}
    given: diagram
    parts:
      - {ask: same_state, of: random, steps: 2, gap: 1..2}
      - {ask: previous_state, steps: 2}
      - {ask: path, steps: 3}

  - title: Trout farm
    skill: populations with arrivals
    difficulty: hard
    context: The two ponds of a trout farm are joined by a channel, through which the fish swim freely.
    subject: a trout
    plural: trout
    step: week
    states: [Upper, Lower]
    phrases: {Upper: is in the upper pond, Lower: is in the lower pond}
    transitions:
      Upper: {Upper: 0.6..0.85, Lower: rest}
      Lower: {Upper: 0.05..0.2, Lower: rest}
    start: {Upper: 500..900, Lower: 100..300}
    given: matrix
    parts:
      - {ask: state, steps: 1}
      - {ask: arrivals, arrivals: {Upper: 40..80}, steps: 2..3}
