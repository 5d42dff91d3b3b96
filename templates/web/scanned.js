// The page of pages, and one page of it. The focus starts on whatever the teacher has to do next.
import { all, one } from "./forms.js";

const FIRST_CONTROL = ':is(.need, .one-page) :is(input:not([type="hidden"]), button)';
let staying = false; // whether the next page is one of Chainmark's

// A button that settles something is one Tab away, so that an Enter meant for the last page cannot press it.
function focusFirst() {
  const control = one(FIRST_CONTROL) ?? one("#onward a");
  const need = control.matches("button") ? control.closest(".need") : null;
  if (need) need.tabIndex = -1;
  (need ?? control).focus();
}

if (!location.hash) focusFirst();

one("#find")?.addEventListener("input", ({ target }) => {
  const wanted = target.value.trim().toLocaleLowerCase();
  for (const script of all(".script")) script.hidden = !one("h3", script).textContent.toLocaleLowerCase().includes(wanted);
});

addEventListener("submit", () => (staying = true));
addEventListener("click", ({ target }) => (staying = Boolean(target.closest("main a"))));

// The slower results are put off while pages are moved, and must be written even if the window is simply closed.
addEventListener("pagehide", () => {
  if (!staying) navigator.sendBeacon(one("[data-finish]").dataset.finish);
});

addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
