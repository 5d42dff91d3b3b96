# The mathematics of real exam and textbook questions, retold about two to four lettered states.
# Each has its source, the values of `let` that give the published figures, and an answer to each part.
# An answer is the published one, or else was worked out separately with NumPy or by hand. "~" is a part that a teacher marks.
# Where a source's figures were lost, or are only in a picture, made-up ones that fit its published answers stand in.

IB AI HL specimen paper 2, question 6:
  published: {a: 0.2, b: 0.1, each: 1200}
  answers: [0.8 0.1; 0.2 0.9, "1, 0.7", "1; 2", "1; -1", "P = [1 1; 2 -1], D = [1 0; 0 0.7]", 400(2 + 0.7^n), "800"]
  question:
    states: [A, B]
    let: {a: 0.15..0.4, b: 0.05..0.2, each: 900..1800}
    transitions: {A: {A: rest, B: a}, B: {A: b, B: rest}}
    start: {A: each, B: each}
    given: text
    context: A and B start with {each} each. Every step, {percent(a)} of A move to B and {percent(b)} of B move to A.
    parts: [matrix, eigenvalues, eigenvector, {ask: eigenvector, which: 2}, diagonalise, {ask: formula, of: A}, limit]

IB AI HL May 2022 paper 1, question 11:
  published: {a: 0.2, b: 0.7}
  answers: ["7; 8", 7/15]
  question:
    states: [A, B]
    let: {a: 0.1..0.4, b: 0.55..0.9}
    transitions: {A: {A: a, B: rest}, B: {A: b, B: rest}}
    context: The eigenvalues are 1 and {eigenvalue(2)}.
    parts: [{ask: eigenvector, whole: true}, {ask: exact_steady_state, of: A}]

IB AI HL May 2022 paper 2, question 5:
  published: {a: 0.9, b: 0.3, n: 3}
  answers: [hidden, ~, "1, 0.6", "3; 1", "1; -1", "0.804", "0.75"]
  entries: [[0.9, 0.3], [0.1, 0.7]]  # which of them is hidden is drawn
  question:
    states: [A, B]
    let: {a: 0.7..0.95, b: 0.1..0.35, n: 2..5}
    transitions: {A: {A: a, B: rest}, B: {A: b, B: rest}}
    start: A
    parts:
      - {ask: missing, blanks: 1}
      - {ask: written, prompt: Say what the entry above the diagonal means., answer: The probability of moving from B to A.}
      - eigenvalues
      - eigenvector
      - {ask: eigenvector, which: 2}
      - {ask: probability, of: A, steps: n}
      - {ask: steady_state, of: A}

IB AI HL additional exam-style questions, paper 1, question 5:
  published_keys: {plan: A B; C B; D B, graph: {A: [B, B], B: [C, D], C: D}}
  answers: [0 1/2 0 0; 1 0 1/2 1/2; 0 1/4 0 1/2; 0 1/4 1/2 0, "0.4"]
  question:
    states: [A, B, C, D]
    plan: random
    parts: [{ask: matrix, marks: 3}, {ask: steady_state, of: B, marks: 2}]

IB AI HL example questions, paper 1, question 17:
  published: {a: 0.4, b: 0.3}
  answers: [0.4 0.3; 0.6 0.7, "0.34", 1/3; 2/3]
  question:
    states: [A, B]
    let: {a: 0.4..0.8, b: 0.1..0.35}
    transitions: {A: {A: a, B: rest}, B: {A: b, B: rest}}
    start: A
    given: text
    context: A follows A with probability {a}, and follows B with probability {b}. The chain starts in A.
    parts: [matrix, {ask: probability, of: A, steps: 2}, steady_state]

IB-style paper 2 by IITian Academy, first question:
  published: {a: 0.88, b: 0.92, day | n: [Saturday | 5]}
  answers: [0.88 0.08; 0.12 0.92, "0.403392", x^2 - 1.8x + 0.8, "2; 3", "1; -1", "P = [2 1; 3 -1], D = [1 0; 0 0.8]", "0.6"]
  question:
    states: [A, B]
    let: {a: 0.81..0.89, b: 0.91..0.96, day | n: [Thursday | 3, Friday | 4, Saturday | 5]}
    transitions: {A: {A: a, B: rest}, B: {A: rest, B: b}}
    start: A
    given: text
    context: From one day to the next, A stays with probability {a} and B with {b}. On Monday the state is A.
    parts:
      - matrix
      - {ask: probability, of: B, steps: n, prompt: "Find the probability of B on {day}."}
      - characteristic_polynomial
      - eigenvector
      - {ask: eigenvector, which: 2}
      - diagonalise
      - {ask: limit, of: B}

IB-style paper 2 by IITian Academy, second question:
  published: {a: 0.4, p: 0.7, target: 0.6}
  answers: [0.4 p; 0.6 1-p, "0.0256", "0.542", ~, 0.4 - p, p/(p + 0.6), "0.9"]
  question:
    states: [A, B]
    let: {a: 0.3..0.45, p: 0.6..0.8, target: 0.51..0.6}
    letters: p
    transitions: {A: {A: a, B: rest}, B: {A: p, B: rest}}
    start: A
    given: text
    context: A follows A with probability {a}, and follows B with probability $p$. The chain starts in A.
    parts:
      - matrix_in_letters
      - {ask: value, prompt: Find the probability of staying in A for 4 steps., answer: "move(A, A)^4"}
      - {ask: probability, of: A, steps: 4, prompt: "Given that $p = {p}$, {task}"}
      - {ask: written, prompt: "Show that $(1, -1)$ is an eigenvector for every $p$.", answer: "$T$ takes it to $({a} - p)(1, -1)$."}
      - eigenvalue_in_letters
      - {ask: steady_state_in_letters, of: A}
      - {ask: solve, prompt: "Find the least $p$ that makes this at least {target}.", condition: steady(A) >= target}

IB-style paper 3 by IITian Academy:
  published: {ab: 0.05, ba: 0.04, p: 0.06, target: 0.4}
  answers: [0.91 0.04 0.06; 0.05 0.95 0.02; 0.04 0.01 0.92, 21.9%, 0.342; 0.432; 0.225, 34.2%, "13", ~]
  question:
    states: [A, B, C]
    let: {ab: 0.04..0.06, ba: 0.03..0.05, p: 0.05..0.07, target: 0.39..0.42}
    letters: p
    transitions: {A: {A: rest, B: ab, C: 0.04}, B: {A: ba, B: rest, C: 0.01}, C: {A: p, B: 0.02, C: rest}}
    given: text
    context: >
      Of A, {percent(ab)} move to B and 4% to C. Of B, {percent(ba)} move to A and 1% to C. Of C, {percent(p)} move to A
      and 2% to B.
    parts:
      - matrix
      - {ask: journey, from: C, to: A, steps: 5, percent: true}
      - steady_state
      - {ask: steady_state, of: A, percent: true}
      - ask: solve
        prompt: Find the least whole percentage from C to A that lifts A's long-run share to {percent(target)}.
        condition: steady(A) >= target
        multiple_of: 1%
        percent: true
      - {ask: written, prompt: Justify your answer., answer: "One per cent less gives a share below {percent(target)}."}

VCE General Mathematics 2024 exam 2, question 12:
  published: {first: 330, new: 190, level: 200}
  answers: ["34.2", "0", "101", "4"]
  question:
    states: [A, B, C, D]
    let: {first: 300..400, new: 170..220, level: 190..205}
    transitions:
      A: {A: 0.3, B: 0.2, D: rest}
      B: {A: 0.2, B: 0.1, C: 0.3, D: rest}
      C: {B: 0.2, C: 0.4, D: rest}
      D: {D: 1}
    start: {A: first, B: 50, C: 10}
    given: diagram
    second: {matrix: 0.4 0.2 0 0; 0.4 0.2 0.4 0; 0 0.2 0.3 0; 0.2 0.4 0.3 1}
    parts:
      - {ask: value, prompt: Find the fall in B over 2 steps., answer: "(state(0, B) - state(2, B)) / state(0, B)", percent: true}
      - {ask: value, prompt: "Find the long-run total of A, B and C.", answer: limit(A) + limit(B) + limit(C)}
      - ask: value
        prompt: Now {new} join A at every step. Find the rise in the total of A, B and C after 1 step.
        answer: new - second(state(1, D))
      - {ask: threshold, chain: second, of: B, above: level, arrivals: {A: new}}

VCE Further Mathematics 2009 exam 2:
  published: {a: 160, b: 120, c: 220}
  answers: [310; 130; 60, "206"]
  question:
    states: [A, B, C]
    let: {a: 100..200, b: 100..200, c: 200..300}
    matrix: 0.85 0.35 0.6; 0.1 0.4 0.3; 0.05 0.25 0.1
    start: {A: a, B: b, C: c}
    parts:
      - {ask: count, steps: 1}
      - {ask: value, prompt: Find how many keep their state., answer: "a * move(A, A) + b * move(B, B) + c * move(C, C)"}

An Australian school task:
  published: {a: 0.85, b: 0.7, first: 98, other: 25}
  answers: [0.85 0.3; 0.15 0.7, 98; 25, 91; 32, 83; 40, 82; 41]
  question:
    states: [A, B]
    let: {a: 0.75..0.9, b: 0.55..0.7, first: 91..119, other: 21..39}
    transitions: {A: {A: a, B: rest}, B: {A: rest, B: b}}
    start: {A: first, B: other}
    given: words
    tolerance: 0 dp
    parts: [{ask: matrix, tolerance: exact}, start, {ask: count, steps: 1}, {ask: count, steps: 4}, long_run_count]

OCR MEI FP3 June 2007, question 5:
  published: {ac: 0.8, bc: 0.1, stay: 0.1}
  answers:
    - 0 0 0.4 0.3; 0 0 0.6 0.7; 0.8 0.1 0 0; 0.2 0.9 0 0
    - 0.3366 0.3317 0 0; 0.6634 0.6683 0 0; 0 0 0.3366 0.3317; 0 0 0.6634 0.6683
    - 0 0 0.3334 0.3333; 0 0 0.6666 0.6667; 0.3335 0.3333 0 0; 0.6665 0.6667 0 0
    - "0.233"
    - "0.558"
    - "0.233"
    - "0.1"
    - 0 0 0.4 0.3; 0 0 0.6 0.6; 0.8 0.1 0 0; 0.2 0.9 0 0.1
    - "Yes"
    - 0.172; 0.310; 0.169; 0.349
    - "0.00349"
  question:
    states: [A, B, C, D]
    let: {ac: 0.6..0.9, bc: 0.1..0.3, stay: 0.1..0.3}
    transitions: {A: {C: ac, D: rest}, B: {C: bc, D: rest}, C: {A: 0.4, B: 0.6}, D: {A: 0.3, B: 0.7}}
    start: {A: 0.4, B: 0.3, C: 0.2, D: 0.1}
    given: words
    second: {transitions: {D: {A: 0.3, B: rest, D: stay}}}
    parts:
      - matrix
      - {ask: power, steps: 4, tolerance: 4 dp}
      - {ask: power, steps: 7, tolerance: 4 dp}
      - {ask: probability, of: C, steps: 7}
      - {ask: same_state, steps: 7, gap: 4}
      - {ask: value, prompt: Find the probability of A after a large even number of steps., answer: "state(200, A)"}
      - {ask: value, prompt: Find it after a large odd number., answer: "state(201, A)"}
      - {ask: matrix, chain: second}
      - {ask: settles, chain: second}
      - {ask: steady_state, chain: second}
      - {ask: value, prompt: Find the probability of D three times running., answer: "second(steady(D) * move(D, D)^2)"}

OCR MEI FP3 June 2008, question 5:
  published: {ab: 0.4, ba: 0.7}
  answers: [0.1 0.7 0.1; 0.4 0.2 0.6; 0.5 0.1 0.3, "0.382", "0.196"]
  question:
    states: [A, B, C]
    let: {ab: 0.2..0.6, ba: 0.5..0.75}
    transitions: {A: {A: 0.1, B: ab, C: rest}, B: {A: ba, B: 0.2, C: rest}, C: {A: 0.1, B: 0.6, C: 0.3}}
    start: {A: 1/3, B: 1/3, C: 1/3}
    given: words
    parts: [matrix, {ask: probability, of: B, steps: 6}, {ask: same_state, steps: 6, gap: 1}]

Baccalauréat ES Asie 2018, exercise 3:
  published: {a: 0.7, b: 0.5, level: 0.626}
  answers: [~, 0.7 0.5; 0.3 0.5, 1; 0, "0.63", 0.625; 0.375, ~, ~, ~, ~, "4", ~]
  question:
    states: [A, B]
    let: {a: 0.65..0.8, b: 0.4..0.55, level: "ceil(1000 * (1 - b) / (2 - a - b) + 0.5) / 1000"}
    transitions: {A: {A: a, B: rest}, B: {A: rest, B: b}}
    start: A
    given: words
    parts:
      - diagram
      - matrix
      - start
      - {ask: probability, of: A, steps: 7, tolerance: 2 dp}
      - steady_state
      - {ask: written, prompt: Interpret it., answer: "In the long run, A has probability {steady(A)}."}
      - {ask: written, prompt: "Show that $a_{n+1} = {a} a_n + {1 - b} b_n$.", answer: Add over the two ways of reaching A.}
      - {ask: written, prompt: "Deduce that $a_{n+1} = {a + b - 1} a_n + {1 - b}$.", answer: "Put $b_n = 1 - a_n$."}
      - {ask: written, prompt: "Complete a loop that stops once $a_n < {level}$.", answer: "Repeat while $a \\ge {level}$."}
      - {ask: threshold, of: A, below: level}
      - {ask: written, prompt: Interpret the loop's output., answer: "From then on, A has probability below {level}."}

An open French textbook for maths expertes:
  published: {first: 0.3}
  answers: ["0.5", ~, ~, 0.3 + 0.4p, 0.3 + 0.8p - 0.8p^2, ~]
  whole: false  # its formulas in both p and n can only be written parts
  question:
    states: [A, B]
    let: {first: 0.1..0.4}
    letters: p
    transitions: {A: {A: rest, B: p}, B: {A: p, B: rest}}
    start: {A: first, B: rest}
    parts:
      - {ask: value, prompt: "From an even start, find the next probability of A.", answer: "(move(A, A) + move(B, A)) / 2"}
      - {ask: written, prompt: "Find $M^n$.", answer: "It is $(-2)^{n-1} M$."}
      - {ask: written, prompt: "Find $T^n$.", answer: "It is $I + (1 - (1 - 2p)^n) M / 2$."}
      - {ask: value_in_letters, prompt: Find the probability of A after 1 step., answer: "state(1, A)"}
      - {ask: value_in_letters, prompt: Find it after 2 steps., answer: "state(2, A)"}
      - {ask: written, prompt: "Find it after $n$ steps.", answer: "It is $0.5 - {0.5 - first} (1 - 2p)^n$."}

A German upper secondary exercise:
  published: {ab: 0.2, a: 4000}
  answers:
    - 0.6 0.4 0.4; 0.2 0.6 0.2; 0.2 0 0.4
    - 4000; 6000; 8000
    - 8000; 6000; 4000
    - 8800; 6000; 3200
    - 8960; 6000; 3040
    - 8992; 6000; 3008
    - 8998; 6000; 3002
    - ~
  question:
    states: [A, B, C]
    let: {ab: 0.11..0.29, a: 2100..4900}
    transitions: {A: {A: rest, B: ab, C: 0.2}, B: {A: 0.4, B: 0.6}, C: {A: 0.4, B: 0.2, C: 0.4}}
    start: {A: a, B: 6000, C: 8000}
    given: words
    parts:
      - matrix
      - start
      - {ask: count, steps: 1}
      - {ask: count, steps: 2}
      - {ask: count, steps: 3}
      - {ask: count, steps: 4}
      - {ask: count, steps: 5}
      - {ask: written, prompt: Interpret the sequence., answer: "It tends to {limit(A)}, {limit(B)} and {limit(C)}."}

A German Abitur 2013 exercise:
  published: {ab: 0.45, ba: 0.25, cb: 0.65}
  answers: [~, 0.3 0.25 0.15; 0.45 0.2 0.65; 0.25 0.55 0.2]
  question:
    states: [A, B, C]
    let: {ab: 0.3..0.5, ba: 0.1..0.3, cb: 0.5..0.7}
    transitions: {A: {A: rest, B: ab, C: 0.25}, B: {A: ba, B: rest, C: 0.55}, C: {A: 0.15, B: cb, C: rest}}
    given: text
    context: >
      Of A, {percent(ab)} go to B and 25% to C. Of B, {percent(ba)} go to A and 55% to C. Of C, 15% go to A and
      {percent(cb)} to B.
    parts: [diagram, matrix]

A Peruvian operations research exercise:
  published: {k: 0}
  answers: [~, ~, "0.52", 18.2%; 31.8%; 50%]
  question:
    states: [A, B, C]
    let: {k: 0..9}
    transitions:
      A: {A: 0.1 + k / 100, B: 0.3 + k / 100, C: rest}
      B: {A: 0.2 + k / 100, B: 0.2, C: rest}
      C: {A: 0.2, B: 0.4 + k / 100, C: rest}
    given: words
    parts:
      - {ask: written, prompt: Draw a diagram of the states., answer: "Three circles, for A, B and C.", lines: 6}
      - diagram
      - {ask: journey, from: C, to: C, steps: 2}
      - {ask: steady_state, percent: true}

Lay, Linear Algebra and Its Applications, Markov chains exercise 1:
  published: {a: 0.7, b: 0.4}
  answers: [0.7 0.6; 0.3 0.4, 1; 0, 33%]
  question:
    states: [A, B]
    let: {a: 0.65..0.9, b: 0.4..0.6}
    transitions: {A: {A: a, B: rest}, B: {A: rest, B: b}}
    start: A
    given: text
    context: "{percent(a)} of A stay, and so do {percent(b)} of B. At first all are in A."
    parts: [matrix, start, {ask: probability, of: B, steps: 2, percent: true}]

Austin, Understanding Linear Algebra, 4.5 exercise 2:
  published: {ab: 0.07, ba: 0.06, ca: 0.05}
  answers: [0.85 0.06 0.05; 0.07 0.86 0.07; 0.08 0.08 0.88, ~, ~, "26.7%, 33.3%, 40.0%"]
  question:
    states: [A, B, C]
    let: {ab: 0.04..0.09, ba: 0.04..0.09, ca: 0.03..0.08}
    transitions: {A: {A: rest, B: ab, C: 0.08}, B: {A: ba, B: rest, C: 0.08}, C: {A: ca, B: 0.07, C: rest}}
    given: diagram
    parts:
      - matrix
      - {ask: written, prompt: Say what the Perron-Frobenius theorem guarantees., answer: One steady state that every start approaches.}
      - {ask: written, prompt: Compute some terms from any start., answer: "They approach {steady(A)}, {steady(B)} and {steady(C)}."}
      - {ask: steady_state, percent: true}

WeBWorK Open Problem Library, Holt 3.5.46:
  published: {a: 0.77, b: 0.59, all: 1030, first: 844}
  answers: [0.77 0.41; 0.23 0.59, "661", 660; 370]
  question:
    states: [A, B]
    let: {a: 0.75..0.85 step 0.01, b: 0.5..0.65 step 0.01, all: 1000..1200 step 10, f: 0.75..0.85, first: round(all * f)}
    transitions: {A: {A: a, B: rest}, B: {A: rest, B: b}}
    start: {A: first, B: all - first}
    given: text
    context: Of {all} in all, {first} start in A. {percent(a)} of A stay, and so do {percent(b)} of B.
    parts: [matrix, {ask: count, of: A, steps: 5, tolerance: 0 dp}, long_run_count]

Finite Mathematics and Its Applications, 8.3 exercise 23:
  published_keys: {plan: A B; C C, graph: {A: [B, C], B: C, C: Out}}
  answers: [~, 0 1/2 1/3 0; 1/2 0 1/3 0; 1/2 1/2 0 0; 0 0 1/3 1, 0 0 0 0; 0 0 0 0; 0 0 0 0; 1 1 1 1, "9"]
  question:
    states: [A, B, C, Out]
    plan: A B; C C
    ends: Out
    parts:
      - diagram
      - matrix
      - {ask: power, steps: 5000, prompt: "Find the limit of $T^n$."}
      - {ask: absorption_time, from: A}
