// The exercise on screen: its answers, their marks, the hints, and the solution a step at a time.
/* global CONTENTS, progress, source */
/* exported working */
const working = (() => {
  const root = document.getElementById("question");
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  const inputs = () => all(".fields input, .fields textarea");
  const isTick = (input) => input.type === "radio" || input.type === "checkbox";
  const answers = () => Object.fromEntries(all(".fields").map((fields) => [fields.dataset.part, answerText(fields)]));
  const decimal = (number) => number.toLocaleString(document.getElementById("practice").lang);

  // Returns a solution's elements in groups, each ending where a marking point is earned.
  function stepsOf(part) {
    const steps = [[]];
    for (const element of all(".solution > *", part)) {
      steps.at(-1).push(element);
      if (element.matches(".step")) steps.push([]);
    }
    steps.at(-1).push(...all(".plot", part));
    return steps;
  }

  function wordsFor(part, [outcome, earned, available, reason]) {
    const { words, retype, unsure, advice } = CONTENTS;
    if (outcome === "blank") return words.blank;
    if (outcome === "review") return `${words.unmarked} ${retype[reason] ?? unsure[reason] ?? words.uncertain}`;
    const own = progress.questionAt(progress.current.position).advice[part][reason];
    return `${decimal(earned)} / ${available}. ${own ?? advice[reason]}`;
  }

  function tell(part, outcome, words) {
    const place = root.querySelector(`[data-result="${part}"]`);
    place.className = words ? `result ${outcome}` : "";
    if (place.textContent !== words) place.textContent = words;
  }

  // A result stands while its answer does. Unless it was simply correct, it rests on the earlier answers too.
  function showResults() {
    const { checked, results, verdicts } = progress.current;
    let earlierChanged = false;
    for (const [part, text] of Object.entries(answers())) {
      if (root.querySelector(`[data-help="${part}"][data-compared]`)) {
        const said = verdicts[part] ? CONTENTS.words.selfRight : CONTENTS.words.selfWrong;
        tell(part, verdicts[part] ? "correct" : "incorrect", part in verdicts ? said : "");
        continue;
      }
      const [result, changed] = [results[part], text !== checked[part]];
      const stands = result && !changed && (!earlierChanged || result[0] === "correct");
      tell(part, result?.[0], stands ? wordsFor(part, result) : "");
      earlierChanged ||= changed;
    }
  }

  function showHelp(part) {
    const { hints, steps, verdicts } = progress.current;
    const name = part.dataset.help;
    const [groups, shown] = [stepsOf(part), steps[name] ?? 0];
    groups.forEach((group, place) => group.forEach((element) => element.toggleAttribute("hidden", place >= shown)));
    part.querySelector(".worked").hidden = !shown;
    part.querySelector(".tip")?.toggleAttribute("hidden", !hints[name]);
    const hintLeft = part.querySelector('[data-do="hint"]') && !hints[name] && !verdicts[name];
    const toJudge = shown && !(name in verdicts);
    const offered = { hint: hintLeft, step: !hintLeft && shown < groups.length, compare: !shown, right: toJudge, wrong: toJudge };
    for (const button of all("[data-do]", part)) button.hidden = !offered[button.dataset.do];
  }

  function refresh() {
    showResults();
    all("[data-help]").forEach(showHelp);
  }

  // A solution may quote the parts before it, so those no longer count either, unless they were done.
  function reveal(part, count) {
    progress.current.steps[part.dataset.help] = count;
    const parts = all("[data-help]");
    for (const each of parts.slice(0, parts.indexOf(part) + 1)) {
      if (!("compared" in each.dataset)) progress.judge(each.dataset.help, false);
    }
  }

  function help(button) {
    const part = button.closest("[data-help]");
    const [name, action] = [part.dataset.help, button.dataset.do];
    const shown = progress.current.steps[name] ?? 0;
    if (action === "hint") progress.current.hints[name] = true;
    else if (action === "step") reveal(part, shown + 1);
    else if (action === "compare") reveal(part, stepsOf(part).length);
    else progress.judge(name, action === "right");
    refresh();
    const revealed = { hint: part.querySelector(".tip"), step: stepsOf(part)[shown]?.[0], compare: part.querySelector(".worked") };
    const target = revealed[action] ?? part.querySelector("[data-result]");
    if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
    target.focus();
  }

  function record(part, [outcome, earned, available, reason], isNew) {
    const { misses } = progress.current;
    if (earned === available) return progress.judge(part, true);
    const missed = outcome === "incorrect" || (outcome === "review" && !(reason in CONTENTS.retype) && !reason.startsWith("follows_"));
    if (!missed || !isNew) return;
    misses[part] = (misses[part] ?? 0) + 1;
    const corrections = all(`[data-part="${part}"] input`).some(isTick) ? 0 : 1;
    if (misses[part] > corrections) progress.judge(part, false);
  }

  async function check() {
    const [current, given] = [progress.current, answers()];
    const results = await source.mark(current.position, current.number, given);
    if (progress.current !== current) return;
    for (const [part, result] of Object.entries(results)) record(part, result, given[part] !== current.checked[part]);
    Object.assign(current, { checked: given, results });
    refresh();
  }

  function noteTyping() {
    progress.current.entries = inputs().map((input) => (isTick(input) ? Number(input.checked) : input.value));
    showResults();
  }

  async function show() {
    const current = progress.current;
    const { question, solutions } = await source.exercise(current.position, current.number);
    if (progress.current !== current) return;
    root.innerHTML = question;
    all(".worked").forEach((place, index) => (place.innerHTML = solutions[index]));
    inputs().forEach((input, index) => {
      if (isTick(input)) input.checked = current.entries[index] === 1;
      else input.value = current.entries[index] ?? "";
    });
    refresh();
  }

  return { check, help, noteTyping, show };
})();
