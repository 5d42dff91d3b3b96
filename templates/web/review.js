// The cursor moves on as soon as Enter is pressed, and the saves follow one at a time, in order.
import { all, one, send } from "./forms.js";

const forms = all(".decision");
const saving = new Map(forms.map((form) => [form, 0]));
const failed = new Map(); // each form whose latest save failed, with the button that sent it
const typedIn = new Set(); // the forms typed in since they were last sent
let saves = Promise.resolve();

// A box's default value is what was last sent from it or shown in it.
const boxes = (form) => [form.elements.earned, form.elements.comment];
const changed = (form) => boxes(form).some((box) => box.value.trim() !== box.defaultValue.trim());
const unsaved = () => forms.filter((form) => saving.get(form) || failed.has(form) || changed(form));

function goTo(form) {
  form.elements.earned.focus({ preventScroll: true });
  form.elements.earned.select();
  form.scrollIntoView({ block: "nearest" });
  form.elements.earned.scrollIntoView({ block: "nearest" }); // the card may be taller than the window
}

function goOn(form) {
  const next = forms[forms.indexOf(form) + 1];
  if (next) goTo(next);
  else (one("#onward") ?? one("#back")).focus();
}

function show(form, card) {
  if (one(".verdict", form).textContent !== card.verdict && !saving.get(form)) one(".saved", form).textContent = "";
  one(".verdict", form).textContent = card.verdict;
  one(".verdict", form).className = `verdict ${card.outcome}`;
  one(".total", form).textContent = card.total;
  if (saving.get(form) || failed.has(form)) return;
  for (const box of boxes(form)) {
    const typed = box.value;
    box.defaultValue = card[box.name];
    const wanted = typedIn.has(form) ? typed : card[box.name];
    if (box.value !== wanted) box.value = wanted;
    if (typed !== wanted && box === document.activeElement) box.select();
  }
}

function showNotes(notes) {
  for (const note of notes) {
    one("#notes").append(Object.assign(document.createElement("p"), { textContent: note }));
    one("#notes").hidden = false;
  }
}

function listFailures() {
  const lines = forms
    .filter((form) => failed.has(form))
    .map((form) => {
      const line = document.createElement("li");
      const button = Object.assign(document.createElement("button"), { className: "small", onclick: () => goTo(form) });
      button.textContent = one("h2", form).textContent;
      line.append(button, " ", ...all(".error", form).map((place) => place.textContent));
      return line;
    });
  one("#failures ul").replaceChildren(...lines);
  one("#failures").hidden = !lines.length;
}

function afterSave(form, button, reply) {
  saving.set(form, saving.get(form) - 1);
  if (reply) {
    failed.delete(form);
    const theirs = forms.filter((each) => each.elements.student.value === form.elements.student.value);
    for (const each of theirs) show(each, reply.cards[each.elements.part.value]);
    showNotes(reply.notes);
  } else {
    failed.set(form, button);
  }
  if (!saving.get(form)) one(".saved", form).textContent = reply?.saved ?? "";
  listFailures();
}

function save(form, button) {
  const body = new FormData(form, button);
  for (const box of boxes(form)) box.defaultValue = box.value;
  typedIn.delete(form);
  saving.set(form, saving.get(form) + 1);
  one(".saved", form).textContent = "Saving…";
  saves = saves.then(async () => afterSave(form, button, await send(form, form.getAttribute("action"), body)));
}

for (const form of forms) {
  form.oninput = () => typedIn.add(form);
  form.onsubmit = ({ submitter }) => {
    if (submitter.value !== "set") return save(form, submitter);
    if (changed(form) || failed.has(form)) save(form, submitter);
    else typedIn.delete(form);
    goOn(form);
  };
}

if (forms.length) goTo(forms[0]);

one("#retry").onclick = () => {
  for (const [form, button] of failed) if (!saving.get(form)) save(form, button);
};

for (const link of all("#onward, #back")) {
  link.onclick = async (event) => {
    if (!forms.some((form) => saving.get(form))) return;
    event.preventDefault();
    await saves;
    if (failed.size) one("#retry").focus();
    else location.assign(link.href);
  };
}

addEventListener("beforeunload", (event) => {
  if (unsaved().length) event.preventDefault();
});
