// The exercise on screen: its answers, their marks, the hints, and the solution a step at a time.
/* global CONTENTS, progress, source */
/* exported working */
const working = (() => {
  const root = document.getElementById("question");
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  const inputs = () => all(".fields input, .fields textarea");
  const isTick = (input) => input.type === "radio" || input.type === "checkbox";
  const answers = () => Object.fromEntries(all(".fields").map((fields) => [fields.dataset.part, answerText(fields)]));
  const hasGaps = (part, text) => all(`[data-part="${part}"] .boxes`).length > 0 && text.split(/\s/).includes("_");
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

  function standingOf(part, isRight) {
    const { verdicts, misses } = progress.current;
    if (isRight) return verdicts[part] === false ? CONTENTS.words.notCounted : "";
    return misses[part] && !(part in verdicts) ? CONTENTS.words.oneMore : "";
  }

  function wordsFor(part, [outcome, earned, available, reason], text) {
    const { words, retype, unsure, advice } = CONTENTS;
    if (outcome === "blank") return words.blank;
    if (earned < available && hasGaps(part, text)) return words.gaps;
    if (outcome === "review") return `${words.unmarked} ${retype[reason] ?? unsure[reason] ?? words.uncertain}`;
    const own = progress.questionAt(progress.current.position).advice[part][reason];
    return `${decimal(earned)} / ${available}. ${own ?? advice[reason]} ${standingOf(part, earned === available)}`.trim();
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
      tell(part, result?.[0], stands ? wordsFor(part, result, text) : "");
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

  // A solution may quote the parts before it, so each of those is judged by what has been typed so far.
  async function reveal(part, count) {
    const { position, number, steps, verdicts } = progress.current;
    const [parts, given] = [all("[data-help]"), answers()];
    const marked = parts.slice(0, parts.indexOf(part) + 1).filter((each) => !("compared" in each.dataset));
    const open = marked.map((each) => each.dataset.help).filter((name) => !(name in verdicts));
    const results = open.some((name) => given[name]) ? await source.mark(position, number, given) : {};
    for (const name of open) progress.judge(name, name in results && results[name][1] === results[name][2]);
    steps[part.dataset.help] = count;
  }

  async function help(button) {
    const part = button.closest("[data-help]");
    const [name, action] = [part.dataset.help, button.dataset.do];
    const shown = progress.current.steps[name] ?? 0;
    if (action === "hint") progress.current.hints[name] = true;
    else if (action === "step") await reveal(part, shown + 1);
    else if (action === "compare") await reveal(part, stepsOf(part).length);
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
    for (const [part, result] of Object.entries(results)) record(part, result, given[part] !== current.checked[part] && !hasGaps(part, given[part]));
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
