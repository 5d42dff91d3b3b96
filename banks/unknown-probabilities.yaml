title: "Markov chains: unknown probabilities"
description: Matrices, eigenvalues and steady states in terms of p, and the value of p that meets a target
questions:
  - title: Free throws
    difficulty: medium
    states: [Score, Miss]
    let: {target: 0.55..0.72}
    letters: p
    transitions:
      Score: {Score: 0.64..0.88, Miss: rest}
      Miss: {Score: p, Miss: rest}
    subject: the player
    step: throw
    phrases: {Score: scores, Miss: misses}
    given: text
    context: >
      A basketball player takes one free throw after another. After a score, the probability of scoring with the next
      throw is {move(Score, Score)}. After a miss, it is $p$.
    parts:
      - ask: matrix_in_letters
      - {ask: steady_state_in_letters, of: Score}
      - ask: solve
        prompt: Find the least value of $p$ for which the player scores with at least {percent(target)} of throws in the long run.
        condition: steady(Score) >= target
        marks: 2

  - title: Ticket machine
    difficulty: easy
    context: A station’s ticket machine is checked every morning.
    subject: the machine
    pronoun: it
    step: day
    initially: On Monday
    states: [Working, Jammed]
    let: {p: 0.3..0.8}
    letters: p
    phrases: {Working: is working, Jammed: is jammed}
    transitions:
      Working: {Working: 0.82..0.94, Jammed: rest}
      Jammed: {Working: p, Jammed: rest}
    start: Working
    given: diagram
    parts:
      - ask: value_in_letters
        prompt: Find, in terms of $p$, the probability that the machine is working on Wednesday.
        answer: state(2, Working)
      - ask: solve
        prompt: This probability is {state(2, Working)}. Find the value of $p$.
        condition: state(2, Working)
        marks: 2

  - title: Two-way switch
    difficulty: hard
    context: A switch inside a sensor is either open or closed, and may change once every second.
    subject: the switch
    pronoun: it
    step: second
    states: [Open, Closed]
    let: {k: 2..6, a: 0.1..0.9, p: 0.02..0.15}
    letters: [p, q]
    phrases: {Open: is open, Closed: is closed}
    transitions:
      Open: {Open: rest, Closed: k * p}
      Closed: {Open: a * q, Closed: rest}
    given: matrix
    parts:
      - ask: eigenvalue_in_letters
      - ask: eigenvector_in_letters
      - {ask: steady_state_in_letters, marks: 2, prompt: "Hence {task}"}

  - title: Phone networks
    difficulty: hard
    context: Every year, each customer stays with one of three phone networks or changes to another.
    subject: a customer
    step: year
    states: [Aria, Breeze, Chime]
    let: {target: 0.42..0.52, p: 0.1..0.2}
    letters: p
    phrases: {Aria: is with Aria, Breeze: is with Breeze, Chime: is with Chime}
    transitions:
      Aria: {Aria: rest, Breeze: 0.05..0.1, Chime: 0.05..0.1}
      Breeze: {Aria: 0.1..0.2, Breeze: rest, Chime: 0.05..0.1}
      Chime: {Aria: p, Breeze: 0.05..0.15, Chime: rest}
    given: matrix
    parts:
      - ask: written
        prompt: State what $p$ represents.
        answer: The probability that a customer who is with Chime changes to Aria the next year.
      - ask: solve
        prompt: Find the least whole percentage for $p$ that gives Aria more than {percent(target)} of the customers in the long run.
        condition: steady(Aria) > target
        multiple_of: 1%
        percent: true
        marks: 4
