// The editor of a question: its numbered lines, its live preview, and a draft that survives a reload.
import { OFFLINE, asSentence, one, send } from "./forms.js";

const [form, text, lines, problem, which, findings, saved] = ["write", "text", "lines", "problem", "which", "findings", "saved"].map((id) => one(`#${id}`));
const PAUSE_IN_TYPING = 350;
const draftKey = () => `chainmark draft ${location.search}`;
let onDisk = text.value;
let seed = 0;
let wrongLine = 0;
let timer;
let changes = 0;
let asking = false;

function drawLines() {
  lines.replaceChildren(...text.value.split("\n").map((line, place) => {
    const row = document.createElement("div");
    row.textContent = line || " ";
    row.classList.toggle("wrong", place + 1 === wrongLine);
    return row;
  }));
}

function goToLine(number) {
  const all = text.value.split("\n");
  const start = all.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, start + (all[number - 1] ?? "").length);
  lines.children[number - 1]?.scrollIntoView({ block: "center" });
}

function showProblem(reply) {
  wrongLine = reply.line ?? 0;
  problem.textContent = asSentence(reply.problem ?? "");
  if (wrongLine) {
    const jump = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: `Line ${wrongLine}` });
    jump.onclick = () => goToLine(wrongLine);
    problem.prepend(jump, " ");
  }
  document.body.classList.toggle("stale", Boolean(reply.problem));
  if (reply.problem) findings.textContent = "The preview waits until the mistake is mended.";
  drawLines();
}

async function ask(address) {
  const body = new URLSearchParams({ text: text.value, question: Math.max(which.selectedIndex, 0), seed });
  try {
    const reply = await (await fetch(address, { method: "POST", body })).json();
    return reply.error ? { problem: reply.error } : reply;
  } catch {
    return { problem: OFFLINE };
  }
}

function listQuestions(titles) {
  const chosen = Math.min(Math.max(which.selectedIndex, 0), titles.length - 1);
  which.replaceChildren(...titles.map((title, place) => new Option(`${place + 1}. ${title}`)));
  which.selectedIndex = chosen;
  which.hidden = titles.length < 2;
}

async function showLatest() {
  const asked = changes;
  const preview = await ask("/write/preview");
  if (asked !== changes) return;
  showProblem(preview);
  if (preview.problem) return;
  one("#preview").innerHTML = preview.html;
  listQuestions(preview.titles);
  findings.textContent = "Checking…";
  const checked = await ask("/write/check");
  if (asked !== changes) return;
  if (checked.problem) showProblem(checked);
  else findings.innerHTML = checked.html;
}

// One request runs at a time, so that fast typing never queues up work.
async function refresh() {
  changes += 1;
  if (asking) return;
  asking = true;
  for (let shown = 0; shown !== changes; ) {
    shown = changes;
    await showLatest();
  }
  asking = false;
}

function keepDraft() {
  if (text.value === onDisk) localStorage.removeItem(draftKey());
  else localStorage.setItem(draftKey(), JSON.stringify({ text: text.value, revision: form.revision.value }));
  saved.textContent = text.value === onDisk ? "" : "Not saved yet.";
}

text.oninput = () => {
  drawLines();
  keepDraft();
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_IN_TYPING);
};
text.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const line = text.value.slice(0, text.selectionStart).split("\n").pop();
  const indent = line.match(/^[ -]*/)[0].replaceAll("-", " ") + (/: *[>|]? *$/.test(line) ? "  " : "");
  event.preventDefault();
  document.execCommand("insertText", false, `\n${indent}`); // unlike setting the value, this can be undone
};
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});

function savedNote(reply) {
  if (reply.apart) return `That file was changed or removed elsewhere, so yours is saved apart, as ${reply.file}.`;
  return problem.textContent ? "Saved. It can be set once its mistake is mended." : "Saved. It is among the questions to tick in Set work.";
}

form.onsubmit = async () => {
  const sent = text.value;
  const reply = await send(form, "/write/save", new FormData(form));
  if (!reply) return;
  localStorage.removeItem(draftKey());
  history.replaceState(null, "", reply.address);
  [onDisk, form.file.value, form.revision.value] = [sent, reply.file, reply.revision];
  one("#remove").hidden = false;
  one("#restored").hidden = true;
  keepDraft();
  if (text.value === sent) saved.textContent = savedNote(reply);
};
one("#remove").onclick = async () => {
  if (!confirm('Remove this file of questions? It is kept in the folder "my-questions/removed".')) return;
  const reply = await send(form, "/write/remove", new FormData(form));
  if (reply) location.assign(reply.next);
};
one("#restored button").onclick = () => {
  localStorage.removeItem(draftKey());
  location.reload();
};
one("#renumber").onclick = () => {
  seed += 1;
  refresh();
};
one("#open").onchange = (event) => event.target.value && location.assign(event.target.value);
which.onchange = refresh;

const draft = JSON.parse(localStorage.getItem(draftKey()));
if (draft && draft.text !== onDisk) {
  [text.value, form.revision.value] = [draft.text, draft.revision];
  one("#restored").hidden = false;
  keepDraft();
}
drawLines();
refresh();
