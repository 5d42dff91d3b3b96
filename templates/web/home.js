// Says what each assignment is waiting for. They are asked about in turn, as each may have to be marked.
import { all } from "./forms.js";

for (const cell of all("[data-waiting]")) {
  const reply = await fetch(cell.dataset.waiting).then((response) => response.json()).catch(() => ({ text: "" }));
  cell.textContent = reply.text;
  cell.classList.toggle("review", Boolean(reply.urgent));
}
