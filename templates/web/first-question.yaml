questions:
  - title: Gym members
    states: [Basic, Plus]
    let:
      p: 0.1..0.3
      fee: 4..9
    transitions:
      Basic: {Basic: rest, Plus: p}
      Plus: {Basic: 0.05..0.15, Plus: rest}
    start: {Basic: 600..900, Plus: 100..300}
    step: month
    given: text
    context: >
      A gym has {state(0, Basic)} Basic and {state(0, Plus)} Plus members.
      Each month {percent(p)} of Basic members upgrade, and
      {percent(move(Plus, Basic))} of Plus members go back to Basic.
    parts:
      - ask: matrix
      - ask: value
        prompt: >
          Plus costs {fee} euros a month.
          Find the expected income from it after 3 months.
        answer: fee * state(3, Plus)
      - ask: written
        prompt: Give one reason why the model may fail over many years.
        answer: The probabilities are unlikely to stay the same.
