title: "Markov chains: walks and changes"
description: Random walks on graphs and floor plans, a second matrix, and departures
questions:
  - title: Robot cleaner
    difficulty: easy
    context: A robot cleans the four rooms of a flat.
    subject: the robot
    pronoun: it
    step: hour
    states: [A, B, C, D]
    phrases: {A: is in room A, B: is in room B, C: is in room C, D: is in room D}
    plan: random
    parts:
      - {ask: matrix, marks: 3}
      - {ask: steady_state, of: random, marks: 2, percent: true}

  - title: Ant on a frame
    difficulty: medium
    context: An ant walks on a frame made of wires.
    subject: the ant
    pronoun: it
    step: minute
    states: [P, Q, R, S, V]
    phrases: {P: is at P, Q: is at Q, R: is at R, S: is at S, V: is at V}
    graph: random
    parts:
      - {ask: matrix, marks: 3}
      - {ask: journey, steps: 3..4}
      - {ask: eigenvector, whole: true, marks: 3}

  - title: Way out
    difficulty: hard
    context: A hedgehog has wandered into a shed with three rooms.
    subject: the hedgehog
    pronoun: it
    step: minute
    states: [A, B, C, Garden]
    phrases: {A: is in room A, B: is in room B, C: is in room C, Garden: is in the garden}
    plan: A B; C C
    ends: Garden
    parts:
      - {ask: matrix, marks: 3}
      - ask: fundamental_matrix
      - {ask: absorption_time, from: [A, B, C], marks: 1}

  - title: Road charge
    difficulty: medium
    context: Every month, each commuter in a city settles on the car or the tram.
    subject: a commuter
    step: month
    later: the next month
    states: [Car, Tram]
    let: {n: 2..3}
    phrases: {Car: goes by car, Tram: goes by tram}
    transitions:
      Car: {Car: rest, Tram: 0.05..0.1}
      Tram: {Car: 0.1..0.2, Tram: rest}
    start: {Car: 4000..7000, Tram: 4000..6000}
    given: matrix
    second:
      after: n
      transitions:
        Car: {Car: rest, Tram: 0.25..0.4}
      context: After {n} months, the city begins to charge drivers.
    parts:
      - {ask: count, steps: n}
      - {ask: matrix, chain: second}
      - {ask: count, chain: second, of: Car, steps: 2..3}

  - title: Two coatings
    difficulty: medium
    context: A bridge’s steel panels are inspected every year, and some are repainted.
    subject: a panel
    step: year
    states: [Sound, Worn, Rusty]
    phrases: {Sound: is sound, Worn: is worn, Rusty: is rusty}
    transitions:
      Sound: {Sound: rest, Worn: 0.2..0.35}
      Worn: {Sound: 0.1..0.2, Worn: rest, Rusty: 0.25..0.4}
      Rusty: {Sound: 0.6..0.9, Rusty: rest}
    population: 800..2000
    given: matrix
    second:
      transitions:
        Sound: {Sound: rest, Worn: 0.05..0.15}
      context: A better coating would make the panels wear more slowly.
    parts:
      - {ask: long_run_count, of: Rusty, marks: 3}
      - ask: value
        prompt: Find how many fewer rusty panels there would be in the long run with the better coating.
        answer: population * (steady(Rusty) - second(steady(Rusty)))
        marks: 3

  - title: Tree nursery
    difficulty: hard
    context: A nursery sorts its young trees by height every spring.
    subject: a tree
    step: year
    later: the next spring
    initially: This spring
    states: [Small, Medium, Large]
    let: {planted: 150..250, sold: 40..80, level: 700..1100}
    phrases: {Small: is small, Medium: is of medium height, Large: is large}
    transitions:
      Small: {Small: 0.3..0.5, Medium: rest}
      Medium: {Medium: 0.55..0.75, Large: rest}
      Large: {Large: 1}
    start: {Small: 400..600, Medium: 200..400, Large: 100..200}
    given: diagram
    parts:
      - {ask: arrivals, arrivals: {Small: planted}, departures: {Large: sold}, steps: 2}
      - {ask: threshold, of: Large, above: level, arrivals: {Small: planted}, departures: {Large: sold}}
