// Shows the names as read while a class list is pasted or chosen, and takes the teacher's answers about it.
import { OFFLINE, all, one } from "./forms.js";

const TYPING_PAUSE = 250;
const fields = one(".class-list");
const [pasted, file, remove, panel] = ["textarea", '[type="file"]', "[data-remove]", ".as-read"].map((selector) => one(selector, fields));
const form = fields.closest("form");
let latest = 0;
let timer;

async function read() {
  const body = new FormData();
  for (const [name, value] of new FormData(form)) {
    if (name === "names" || name === "class" || name.startsWith("list-")) body.append(name, value);
  }
  try {
    return await (await fetch("/class-list", { method: "POST", body })).json();
  } catch {
    return { error: OFFLINE };
  }
}

function show({ html, error }) {
  const wasOpen = one("details[open]", panel);
  const focused = panel.contains(document.activeElement) ? document.activeElement.id : "";
  if (error) panel.replaceChildren(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: error }));
  else panel.innerHTML = html;
  panel.hidden = !panel.hasChildNodes();
  if (wasOpen) one("details", panel)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus();
}

async function refresh() {
  const turn = ++latest;
  remove.hidden = !file.files.length;
  one('[data-error="names"]', form).textContent = "";
  const reply = await read();
  if (turn === latest) show(reply);
}

// Choices that rest on the one just changed are not sent, so they are worked out afresh.
function answer(changed) {
  one('[name="list-answered"]', panel).disabled = false;
  if (changed.name === "list-sheet") all('select:not([name="list-sheet"])', panel).forEach((choice) => (choice.disabled = true));
  if (changed.matches("select")) all('[name="list-doubted"]', panel).forEach((row) => (row.disabled = true));
  refresh();
}

pasted.oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, TYPING_PAUSE);
};
file.onchange = refresh;
remove.onclick = () => {
  file.value = "";
  file.focus();
  refresh();
};
panel.onchange = (event) => answer(event.target);
panel.onclick = (event) => {
  if (event.target.matches("[data-confirm]")) answer(event.target);
};
if (pasted.value || file.files.length) refresh();
