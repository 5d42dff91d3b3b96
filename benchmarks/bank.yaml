title: Benchmark
questions:
  - {states: [Red, Green, Blue], given: words, parts: &parts [matrix, {ask: state, steps: 2..5}, steady_state]}
  - {states: [North, East, West], given: diagram, parts: *parts}
  - {states: [Low, Medium, High], given: diagram, parts: [matrix, {ask: probability, steps: 2..5}, steady_state]}
  - {states: [Bus, Train, Tram], given: matrix, parts: [{ask: power, steps: 2}, {ask: state, steps: 3..5}, steady_state]}
  - states: [Town, Coast, Hills]
    start: {Town: 500..900, Coast: 100..400, Hills: 100..200}
    given: table
    parts: [{ask: count, of: Town, steps: 2..4}, steady_state, {ask: long_run_count, of: Coast}]
