import { OFFLINE, all, one, send } from "./forms.js";

const tallies = () => JSON.parse(localStorage.getItem("chainmark practice")) ?? {};

function showTallies() {
  for (const place of all("[data-tally]")) {
    const { done = 0, right = 0 } = tallies()[place.dataset.tally] ?? {};
    place.textContent = `${done} done, ${right} fully right.`;
  }
}

function countOnce(form, what) {
  if (form.dataset[what]) return;
  form.dataset[what] = "counted";
  const counts = tallies();
  const skill = (counts[form.dataset.skill] ??= {});
  skill[what] = (skill[what] ?? 0) + 1;
  localStorage.setItem("chainmark practice", JSON.stringify(counts));
  showTallies();
}

async function check(form) {
  const body = new URLSearchParams(all(".fields", form).map((fields) => [fields.dataset.part, answerText(fields)]));
  const reply = await send(form, form.action, body);
  if (!reply) return;
  for (const [name, { outcome, score, advice }] of Object.entries(reply.parts)) {
    Object.assign(one(`[data-result="${name}"]`), { className: `result ${outcome}`, textContent: `${score} ${advice}` });
  }
  if (reply.attempted) countOnce(form, "done");
  if (reply.right && !one("#solution").children.length) countOnce(form, "right");
}

if (one("#reveal")) {
  one("#exercise").onsubmit = (event) => check(event.target);
  one("#reveal").onclick = async () => {
    one("#solution").innerHTML = await fetch(one("#exercise").action).then((response) => response.text(), () => OFFLINE);
    one("#solution").focus();
  };
}
showTallies();
