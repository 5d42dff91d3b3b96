import { OFFLINE, all, one, send } from "./forms.js";

const TALLIES = "chainmark practice";
const EXERCISES = "chainmark exercises";
const MOST_KEPT = 200;
const form = one("#exercise");

const stored = (key) => JSON.parse(localStorage.getItem(key)) ?? {};
const inputs = () => all(".fields input, .fields textarea", form);
const isTick = (input) => input.type === "radio" || input.type === "checkbox";
const answers = () => Object.fromEntries(all(".fields", form).map((fields) => [fields.dataset.part, answerText(fields)]));

// What is kept of this exercise: its boxes, its last check, each part's wrong answers, and what it has counted towards.
function progress() {
  return { entries: [], checked: {}, results: {}, misses: {}, ...stored(EXERCISES)[form.getAttribute("action")] };
}

function keep(changes) {
  const address = form.getAttribute("action");
  const others = Object.entries(stored(EXERCISES)).filter(([other]) => other !== address);
  const kept = [...others, [address, { ...progress(), ...changes }]].slice(-MOST_KEPT);
  localStorage.setItem(EXERCISES, JSON.stringify(Object.fromEntries(kept)));
}

function showTallies() {
  for (const place of all("[data-tally]")) {
    const { done = 0, right = 0 } = stored(TALLIES)[place.dataset.tally] ?? {};
    place.textContent = `${done} done, ${right} fully right.`;
  }
}

function countOnce(what) {
  if (progress()[what]) return;
  keep({ [what]: true });
  const counts = stored(TALLIES);
  const skill = (counts[form.dataset.skill] ??= {});
  skill[what] = (skill[what] ?? 0) + 1;
  localStorage.setItem(TALLIES, JSON.stringify(counts));
  showTallies();
}

// A result stands while its answer does. Unless it was simply correct, it rests on the earlier answers too.
function showResults() {
  const { checked, results } = progress();
  let earlierChanged = false;
  for (const [name, text] of Object.entries(answers())) {
    const result = results[name];
    const changed = text !== checked[name];
    const stands = result && !changed && (!earlierChanged || result.outcome === "correct");
    const place = one(`[data-result="${name}"]`);
    const words = stands ? result.words : "";
    place.className = stands ? `result ${result.outcome}` : "";
    if (place.textContent !== words) place.textContent = words;
    earlierChanged ||= changed;
  }
}

async function check() {
  const checked = answers();
  const reply = await send(form, form.action, new URLSearchParams(checked));
  if (!reply) return;
  const { misses, revealed } = progress();
  const parts = Object.entries(reply.parts);
  for (const [name, { missed }] of parts) {
    if (missed) misses[name] = [...new Set(misses[name]).add(checked[name])];
  }
  keep({ checked, results: reply.parts, misses });
  showResults();
  const unaided = !revealed && parts.every(([name, { corrections }]) => (misses[name] ?? []).length <= corrections);
  if (reply.attempted) countOnce("done");
  if (reply.right && unaided) countOnce("right");
}

async function showSolution() {
  const response = await fetch(form.action).catch(() => null);
  if (!response?.ok) {
    one("#solution").textContent = OFFLINE;
    return;
  }
  keep({ revealed: true });
  one("#solution").innerHTML = await response.text();
}

function resume() {
  const { entries, revealed } = progress();
  inputs().forEach((input, index) => {
    if (isTick(input)) input.checked = entries[index] === true;
    else input.value = entries[index] ?? "";
  });
  showResults();
  if (revealed) showSolution();
}

if (form) {
  form.onsubmit = check;
  form.oninput = () => {
    keep({ entries: inputs().map((input) => (isTick(input) ? input.checked : input.value)) });
    showResults();
  };
  one("#reveal").onclick = async () => {
    await showSolution();
    one("#solution").focus();
  };
  resume();
}
addEventListener("pageshow", showTallies);
showTallies();
