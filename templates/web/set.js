import { OFFLINE, all, asSentence, one } from "./forms.js";

const form = one("#set");
const boxes = all('[name="question"]');
const language = one('[name="language"]');
const upload = one('[name="bank"]');
const boxOf = (key) => boxes.find((box) => box.value === key);
let chosen = boxes.filter((box) => box.checked).map((box) => box.value);
let shown;

async function preview(key) {
  shown = key;
  const address = boxOf(key).dataset.edit;
  const isCopy = address.includes("copy=");
  one("#edit").hidden = false;
  one("#edit").href = isCopy && language.value ? `${address}&language=${language.value}` : address;
  one("#edit").textContent = isCopy ? "Edit a copy" : "Edit";
  const html = await fetch(`/preview/${encodeURIComponent(key)}?language=${language.value}`).then((response) => response.text(), () => OFFLINE);
  if (shown === key) one("#preview").innerHTML = html;
}

async function previewUpload() {
  shown = upload;
  one("#edit").hidden = true;
  const body = new FormData();
  body.append("bank", upload.files[0]);
  body.append("language", language.value);
  const reply = await fetch("/preview", { method: "POST", body }).then((response) => response.json(), () => ({ error: OFFLINE }));
  if (shown !== upload) return;
  one('[data-error="bank"]').textContent = asSentence(reply.error ?? "");
  one("#preview").innerHTML = reply.html ?? "";
  one("#ticked").textContent = reply.summary ?? "";
}

const previewAgain = () => (shown === upload ? previewUpload() : preview(shown));

function move(key, by) {
  const place = chosen.indexOf(key);
  chosen.splice(place + by, 0, ...chosen.splice(place, 1));
  showChosen();
  const buttons = all("button:enabled", one("#chosen").children[place + by]);
  (by < 0 ? buttons[0] : buttons.at(-1)).focus();
}

function chosenRow(key, place) {
  const row = one("#chosen-row").content.cloneNode(true);
  const { title } = boxOf(key).dataset;
  one("span", row).textContent = title;
  one("input", row).value = key;
  for (const button of all("button", row)) {
    const by = Number(button.dataset.by);
    button.ariaLabel = `Move ${title} ${by < 0 ? "up" : "down"}`;
    button.disabled = !(place + by in chosen);
    button.onclick = () => move(key, by);
  }
  return row;
}

function showChosen() {
  boxes.forEach((box) => (box.checked = chosen.includes(box.value)));
  const marks = chosen.reduce((sum, key) => sum + Number(boxOf(key).dataset.marks), 0);
  one("#ticked").textContent = `${chosen.length} ticked, ${marks} marks`;
  one("#chosen").replaceChildren(...chosen.map(chosenRow));
  one("#order").hidden = chosen.length < 2;
  one("#remove-bank").hidden = !upload.files.length;
}

// Ticks and an uploaded bank are alternatives, so choosing one clears the other.
function choose(keys) {
  chosen = keys;
  upload.value = "";
  one('[data-error="bank"]').textContent = "";
  showChosen();
}

function filter() {
  const skill = one("#skill").value;
  for (const row of all(".questions li")) {
    const otherSkill = Boolean(skill) && !row.dataset.skills.split("|").includes(skill);
    row.hidden = otherSkill || (one("#syllabus").checked && "beyond" in row.dataset);
  }
}

// What the teacher has typed is never replaced, unlike what was filled in for them.
function suggest(name, text) {
  const field = one(`[name="${name}"]`);
  if (field.value.trim() && field.value !== field.dataset.suggested) return;
  field.value = field.dataset.suggested = text;
}

one("#skill").onchange = one("#syllabus").onchange = () => {
  filter();
  const first = one(".questions li:not([hidden]) input");
  if (first) preview(first.value);
};
one("#renumber").onclick = language.onchange = previewAgain;
for (const box of boxes) {
  box.onchange = () => {
    choose(box.checked ? [...chosen, box.value] : chosen.filter((key) => key !== box.value));
    if (box.checked) preview(box.value);
  };
}
for (const button of all("[data-preview]")) {
  button.onclick = async () => {
    await preview(button.dataset.preview);
    one("#preview").scrollIntoView({ block: "nearest" });
  };
}
for (const button of all("[data-questions]")) {
  button.onclick = () => {
    choose(button.dataset.questions.split(","));
    suggest("title", button.dataset.title);
    suggest("instructions", button.dataset.instructions);
    one("#skill").value = "";
    one("#syllabus").checked = false;
    filter();
    one(".questions").scrollTop = boxOf(chosen[0]).closest("li").offsetTop - one(".questions li").offsetTop;
    preview(chosen[0]);
  };
}
upload.onchange = () => {
  if (!upload.files.length) return one("#remove-bank").click();
  chosen = [];
  suggest("title", "");
  suggest("instructions", "");
  showChosen();
  previewUpload();
};
one("#remove-bank").onclick = () => {
  choose([]);
  preview(boxes[0].value);
};
one("#class-again")?.addEventListener("change", ({ target }) => {
  const { names = "", name = "", largePrint = "" } = target.selectedOptions[0].dataset;
  one("[data-remove]").click();
  one('[name="names"]').value = names;
  one('[name="names"]').dispatchEvent(new Event("input"));
  one('[name="class-name"]').value = name;
  one('[name="large-print"]').value = largePrint;
});
form.onkeydown = (event) => {
  if (event.key === "Enter" && event.target.matches("input:not([type=file])")) event.preventDefault();
};
showChosen();
preview(boxes[0].value);
