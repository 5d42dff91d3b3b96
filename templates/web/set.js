import { OFFLINE, all, one } from "./forms.js";

const boxes = all('[name="question"]');
const language = one('[name="language"]');
let shown;
const boxOf = (key) => boxes.find((box) => box.value === key);
const preview = async (key) => {
  shown = key;
  const address = boxOf(key).dataset.edit;
  const isCopy = address.includes("copy=");
  one("#edit").href = isCopy && language.value ? `${address}&language=${language.value}` : address;
  one("#edit").textContent = isCopy ? "Edit a copy" : "Edit";
  const html = await fetch(`/preview/${encodeURIComponent(key)}?language=${language.value}`).then((response) => response.text(), () => OFFLINE);
  if (shown === key) one("#preview").innerHTML = html;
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
language.onchange = () => preview(shown);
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
    one(".questions").scrollTop = boxOf(positions[0]).closest("li").offsetTop - one(".questions li").offsetTop;
    preview(positions[0]);
  };
}
tally();
preview(boxes[0].value);
