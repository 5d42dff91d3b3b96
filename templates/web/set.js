import { OFFLINE, all, one } from "./forms.js";

const boxes = all('[name="question"]');
const language = one('[name="language"]');
let shown = 0;
const preview = async (position) => {
  shown = position;
  const html = await fetch(`/preview/${position}?language=${language.value}`).then((response) => response.text(), () => OFFLINE);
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
    one(".questions").scrollTop = boxes[positions[0]].closest("li").offsetTop - one(".questions li").offsetTop;
    preview(positions[0]);
  };
}
tally();
preview(0);
