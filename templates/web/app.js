const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const OFFLINE = "Chainmark is not answering. Check that it is still running, then try again.";

// Forms are sent without leaving the page, so an error never loses what was typed.
function showError(form, { error, field }) {
  const place = one(`[data-error="${field}"]`, form) ?? one('[data-error=""]', form);
  place.textContent = error.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  if (form.id !== "explore") place.scrollIntoView({ block: "center" });
}

async function follow(form, address) {
  const working = one(".working", form);
  working.hidden = false;
  try {
    for (;;) {
      const job = await (await fetch(address)).json();
      if (job.finished) return job;
      one("span", working).textContent = `${job.doing}…`;
      if (job.fraction === null) one("progress", working).removeAttribute("value");
      else one("progress", working).value = job.fraction;
      await pause(120);
    }
  } finally {
    working.hidden = true;
  }
}

async function saveFile(response) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split(/filename\*?=(?:UTF-8'')?/).pop().replaceAll('"', ""));
  link.click();
}

async function send(form, address, body) {
  let reply;
  try {
    const response = await fetch(address, { method: "POST", body });
    if (response.headers.has("Content-Disposition")) await saveFile(response);
    reply = response.headers.has("Content-Disposition") ? {} : await response.json();
    if (reply.job) reply = await follow(form, reply.job);
  } catch {
    reply = { error: OFFLINE };
  }
  all(".error", form).forEach((place) => (place.textContent = ""));
  if (reply.error) showError(form, reply);
  return reply.error ? null : reply;
}

function afterDecision(form, { saved }) {
  one(".saved", form).textContent = saved;
  const forms = all(".decision");
  const next = forms[forms.indexOf(form) + 1];
  const target = next ? next.elements.earned : (one("#onward") ?? one("#back"));
  target.focus();
  target.select?.();
  (next ?? target).scrollIntoView({ block: "nearest" });
}

addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.id === "explore") return explore(form);
  if (form.id === "exercise") return check(form);
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const reply = await send(form, address, new FormData(form, event.submitter));
  form.ariaBusy = "false";
  if (reply?.next) location.assign(reply.next);
  if (reply?.saved) afterDecision(form, reply);
});

for (const zone of all(".drop")) {
  zone.ondragover = (event) => (event.preventDefault(), zone.classList.add("over"));
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    one("input", zone).files = event.dataTransfer.files;
    zone.closest("form").requestSubmit();
  };
}

// Setting work
if (one("#set")) {
  const boxes = all('[name="question"]');
  let shown = 0;
  const preview = async (position) => {
    shown = position;
    const html = await fetch(`/preview/${position}`).then((response) => response.text(), () => OFFLINE);
    if (shown === position) one("#preview").innerHTML = html;
  };
  const tally = () => {
    const ticked = boxes.filter((box) => box.checked);
    one("#ticked").textContent = `${ticked.length} ticked, ${ticked.reduce((sum, box) => sum + Number(box.dataset.marks), 0)} marks`;
  };
  const filter = () => {
    const skill = one("#skill").value;
    all(".questions li").forEach((row) => (row.hidden = Boolean(skill) && !row.dataset.skills.split("|").includes(skill)));
  };
  one("#skill").onchange = () => (filter(), preview(one(".questions li:not([hidden]) input").value));
  one("#renumber").onclick = () => preview(shown);
  boxes.forEach((box) => (box.onchange = () => (tally(), box.checked && preview(box.value))));
  for (const button of all("[data-preview]")) {
    button.onclick = async () => {
      await preview(button.dataset.preview);
      one("#preview").scrollIntoView({ block: "nearest" });
    };
  }
  for (const button of all("[data-questions]")) {
    button.onclick = () => {
      const positions = button.dataset.questions.split(",");
      boxes.forEach((box) => (box.checked = positions.includes(box.value)));
      one('[name="title"]').value = button.dataset.title;
      one("#skill").value = "";
      filter();
      tally();
      one(".questions").scrollTop = boxes[positions[0]].closest("li").offsetTop - one(".questions li").offsetTop;
      preview(positions[0]);
    };
  }
  tally();
  preview(0);
}

// Practice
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
  one("#reveal").onclick = async () => {
    one("#solution").innerHTML = await fetch(one("#exercise").action).then((response) => response.text(), () => OFFLINE);
    one("#solution").focus();
  };
}
showTallies();

// Exploring. Requests go one at a time, so the last thing typed is the last thing shown.
let exploring = Promise.resolve();
function explore(form) {
  exploring = exploring.then(async () => {
    const reply = await send(form, form.action, new FormData(form));
    one("#explored").classList.toggle("stale", !reply);
    if (reply) one("#explored").innerHTML = reply.html;
  });
}

if (one("#explore")) {
  let timer;
  one("#explore").oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => explore(one("#explore")), 300);
  };
}
