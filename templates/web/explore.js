import { all, one, send } from "./forms.js";

const form = one("#explore");
const explored = one("#explored");
const SMALLEST_TEXT = 11;

// Give the numbers the largest size at which all of them are in view.
function sizeNumbers(findings) {
  for (let size = Math.max(17, Math.round(innerWidth / 60)); size >= SMALLEST_TEXT; size -= 1) {
    findings.style.fontSize = `${size}px`;
    if (findings.scrollWidth <= findings.clientWidth && findings.scrollHeight <= findings.clientHeight) return;
  }
}

// Set the diagram beside the plot or above it, whichever leaves the smallest lettering larger.
function arrange(pictures) {
  const lettering = () => Math.min(...all("svg", pictures).map((svg) => svg.getScreenCTM().a * svg.getAttribute("font-size")));
  pictures.classList.remove("stacked");
  const beside = lettering();
  pictures.classList.add("stacked");
  pictures.classList.toggle("stacked", lettering() > beside);
}

function fit() {
  if (!explored.children.length) return;
  sizeNumbers(one(".findings"));
  arrange(one(".pictures"));
}

// The address holds what was typed, so that Back, a reload and a bookmark all return to it.
function remember() {
  history.replaceState(null, "", `#${new URLSearchParams(new FormData(form))}`);
}

// Requests go one at a time, so the last thing typed is the last thing shown.
let exploring = Promise.resolve();
function explore() {
  exploring = exploring.then(async () => {
    const reply = await send(form, form.action, new FormData(form));
    explored.classList.toggle("stale", !reply);
    if (reply) explored.innerHTML = reply.html;
    fit();
  });
}

function recall() {
  form.reset();
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    const field = form.elements.namedItem(name);
    if (field) field.value = value;
  }
  explore();
}

let timer;
function update() {
  clearTimeout(timer);
  remember();
  explore();
}

form.oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(update, 300);
};
form.onchange = remember;
form.onsubmit = update;
addEventListener("hashchange", recall);
addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
recall();
