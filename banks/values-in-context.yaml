title: "Markov chains: values in context"
description: Income, percentage changes, showing and explaining, and a long modelling question
questions:
  - title: Cinema club
    difficulty: easy
    states: [Standard, Gold]
    let: {fee: 11..16}
    transitions:
      Standard: {Standard: rest, Gold: 0.1..0.25}
      Gold: {Standard: 0.05..0.15, Gold: rest}
    start: {Standard: 600..900, Gold: 100..300}
    subject: a member
    step: month
    given: text
    context: >
      A cinema club has {state(0, Standard)} Standard members and {state(0, Gold)} Gold members. Each month,
      {percent(move(Standard, Gold))} of the Standard members change to Gold, and {percent(move(Gold, Standard))} of
      the Gold members change to Standard. Nobody joins or leaves.
    parts:
      - ask: matrix
      - ask: value
        prompt: Gold membership costs {fee} euros a month. Find the expected monthly income from it after 3 months.
        answer: fee * state(3, Gold)
        marks: 3
        slips:
          - answer: fee * state(0, Gold)
            advice: You used the number of Gold members at the start. First find the number after 3 months.
      - ask: written
        prompt: Give one reason why this model may not hold for several years.
        answer: People will join and leave, and the percentages who change are unlikely to stay the same.

  - title: School lunches
    difficulty: medium
    context: Every day, each pupil at a school has a hot meal, a salad or a packed lunch.
    subject: a pupil
    step: day
    later: the next day
    initially: On Monday
    states: [Hot, Salad, Packed]
    phrases: {Hot: has a hot meal, Salad: has a salad, Packed: has a packed lunch}
    transitions:
      Hot: {Hot: rest, Salad: 0.1..0.25, Packed: 0.05..0.15}
      Salad: {Hot: 0.25..0.4, Salad: rest, Packed: 0.05..0.15}
      Packed: {Hot: 0.05..0.15, Salad: 0.05..0.1, Packed: rest}
    start: {Hot: 300..500, Salad: 100..200, Packed: 200..400}
    given: table
    parts:
      - ask: value
        prompt: Find the expected number of pupils who have the same kind of lunch on Tuesday as on Monday.
        answer: >
          state(0, Hot) * move(Hot, Hot) + state(0, Salad) * move(Salad, Salad)
          + state(0, Packed) * move(Packed, Packed)
      - ask: value
        prompt: The kitchen makes the hot meals and the salads. Find how many lunches it should expect to make on Thursday.
        answer: state(3, Hot) + state(3, Salad)
        marks: 3

  - title: Morning swim
    difficulty: medium
    states: [Swim, Rest]
    let:
      name: [Amara, Jonas, Mei, Rafael]
      day | n: [Wednesday | 2, Thursday | 3, Friday | 4]
    transitions:
      Swim: {Swim: 0.62..0.88, Rest: rest}
      Rest: {Swim: 0.32..0.55, Rest: rest}
    start: Swim
    subject: "{name}"
    step: day
    given: text
    context: >
      Every morning, {name} either swims or rests. After a swim, the probability of a swim the next morning is
      {move(Swim, Swim)}. After a rest, it is {move(Rest, Swim)}. {name} swims on Monday.
    parts:
      - ask: matrix
      - ask: probability
        of: Rest
        steps: n
        prompt: Find the probability that {name} rests on {day}.
      - ask: value
        prompt: Find the probability that {name} swims on {day} and rests on the day after.
        answer: state(n, Swim) * move(Swim, Rest)
        slips:
          - answer: state(n, Swim) * state(n + 1, Rest)
            advice: The two mornings are not independent. Multiply by the probability of a rest after a swim.

  - title: Heating
    difficulty: medium
    context: Each home in a town is heated by gas or by electricity.
    subject: a home
    step: year
    later: the next year
    initially: This year
    states: [Gas, Electric]
    let: {n: 3..6}
    phrases: {Gas: uses gas, Electric: uses electricity}
    transitions:
      Gas: {Gas: rest, Electric: 0.06..0.14}
      Electric: {Gas: 0.02..0.14, Electric: rest}
    start: {Gas: 6000..9000, Electric: 1000..2000}
    given: words
    parts:
      - {ask: count, of: Gas, steps: n}
      - ask: value
        prompt: Find the percentage decrease in the number of homes that use gas over these {n} years.
        answer: (state(0, Gas) - state(n, Gas)) / state(0, Gas)
        percent: true
      - ask: choice
        prompt: What does the model predict in the long run?
        options:
          - text: Some homes use gas, but most use electricity.
            right: steady(Gas) < 0.5
            advice: Compare the two entries of the steady state.
          - text: Some homes use electricity, but most use gas.
            right: steady(Gas) > 0.5
            advice: Compare the two entries of the steady state.
          - text: No home uses gas.
            advice: Some homes change to gas every year, so their number never falls to zero.
          - text: No home changes its heating any more.
            advice: Homes still change at the steady state, but equal numbers go each way.

  - title: Water pumps
    difficulty: medium
    context: A charity looks after the water pumps in a region, and inspects each one every month.
    subject: a pump
    step: month
    later: the next month
    initially: At the first inspection
    states: [Working, Faulty]
    let: {cost: 30..80, budget: 10000..14000}
    phrases: {Working: is working, Faulty: is faulty}
    transitions:
      Working: {Working: rest, Faulty: 0.04..0.12}
      Faulty: {Working: 0.5..0.8, Faulty: rest}
    population: 400..600
    given: diagram
    parts:
      - ask: written
        prompt: >
          Show that, in the long run, the probability that a pump is faulty is {sf(steady(Faulty), 3)}, correct to 3
          significant figures.
        answer: >
          Let $x$ be this probability. As many pumps are mended as become faulty, so
          ${move(Faulty, Working)} x = {move(Working, Faulty)} (1 - x)$. This gives
          $x = {fraction(steady(Faulty))} \approx {sf(steady(Faulty), 5)}$.
        points:
          - M1 Sets up a steady-state equation, or uses a high power of the matrix
          - A1 Reaches {fraction(steady(Faulty))} or {sf(steady(Faulty), 4)} before rounding
      - ask: value
        prompt: >
          Each faulty pump costs {cost} dollars a month, which comes out of a monthly budget of {budget} dollars. Find
          how much of the budget is expected to be left each month, in the long run.
        answer: budget - cost * population * steady(Faulty)
        marks: 3

  - title: Two bakeries
    difficulty: hard
    states: [Mill, Oven]
    let: {spend: 6..9, better: 0.3..0.45, n: 3..5}
    transitions:
      Mill: {Mill: rest, Oven: 0.2..0.4}
      Oven: {Mill: 0.05..0.15, Oven: rest}
    start: {Mill: 1400..2400, Oven: 400..800}
    subject: a household
    step: week
    phrases: {Mill: buys from the Mill, Oven: buys from the Oven}
    given: text
    context: >
      Every week, each household in a town buys its bread from one of two bakeries, the Mill and the Oven. This week,
      {state(0, Mill)} households use the Mill and {state(0, Oven)} use the Oven. Each week,
      {percent(move(Mill, Oven))} of the Mill’s customers change to the Oven, and {percent(move(Oven, Mill))} of the
      Oven’s customers change to the Mill.
    second:
      after: n
      transitions:
        Oven: {Mill: better, Oven: rest}
      given: text
      context: >
        After {n} weeks, the Mill begins to deliver. From then on, {percent(better)} of the Oven’s customers change to
        the Mill each week. The percentage who leave the Mill stays the same.
    parts:
      - ask: matrix
      - ask: eigenvalues
      - {ask: diagonalise, marks: 4}
      - {ask: formula, of: Mill, prompt: "Hence {task}"}
      - {ask: limit, of: Mill}
      - ask: value
        prompt: Each household spends {spend} euros a week on bread. Find the Mill’s expected weekly income after {n} weeks.
        answer: spend * state(n, Mill)
      - {ask: count, chain: second, of: Mill, steps: 2, marks: 3}
      - ask: value
        prompt: Find how much the deliveries add to the Mill’s expected weekly income in the long run.
        answer: spend * (second(limit(Mill)) - limit(Mill))
        marks: 3
      - ask: written
        prompt: State one assumption of the model that may be unrealistic.
        answer: The number of households never changes, or a household’s choice depends only on its choice the week before.
