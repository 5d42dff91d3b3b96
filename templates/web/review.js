// Turns keys and clicks into actions. What a key means is settled as it is pressed, and the actions run in that order,
// so keys that are pressed before the next answer has arrived still reach it.
import { one } from "./forms.js";
import { COMMENT_KEYS, NO_READING, anywhere, canBeRead, onAnswer, state } from "./review-actions.js";
import { answerOf } from "./review-cards.js";
import { isEmpty } from "./review-marks.js";
import { isSaving, link, news, sitting } from "./review-server.js";
import { show } from "./review-view.js";

const KEYS = {
  Enter: ["accept"],
  Escape: ["cancel"],
  Backspace: ["erase"],
  ArrowUp: ["back"],
  ArrowDown: ["forward"],
  ArrowLeft: ["nextPart", -1],
  ArrowRight: ["nextPart", 1],
  ".": ["type", "."],
  ",": ["type", "."],
  "+": ["give", "all"],
  "=": ["give", "all"],
  "-": ["give", "none"],
  b: ["ask", "putBack"],
  p: ["wholePage"],
  g: ["ask", "group"],
  v: ["ask", "void"],
  u: ["ask", "withdraw"],
  s: ["solution"],
  w: ["waiting"],
};
const SHIFTED_KEYS = { ArrowUp: ["nextGroup", -1], ArrowDown: ["nextGroup", 1] };
const BOXES = "#mark, #comment, #reading";
const pending = [];
let reusing = false; // whether the next key chooses a comment

async function runPending() {
  while (pending.length) {
    const [name, argument] = pending[0];
    const { asked } = state;
    if (asked) Object.assign(state, { asked: null, said: "" });
    const slow = setTimeout(() => show(false), 100);
    try {
      if (name in anywhere) await anywhere[name](argument, asked);
      else if (state.answer) await onAnswer[name](argument);
    } finally {
      clearTimeout(slow);
      pending.shift();
    }
    if (state.leaving) pending.length = 0;
    show(!pending.length);
  }
}

function act(name, argument) {
  if (state.leaving) return;
  pending.push([name, argument]);
  if (pending.length === 1) runPending();
}

// Enter must next mean "accept", and not press again whatever had the focus.
function actFromCard(name, argument) {
  if (!document.activeElement.matches(".answer-card")) document.activeElement.blur();
  act(name, argument);
}

function enter(box) {
  box.focus();
  box.select();
}

// These change what the next key means, so they cannot wait their turn.
const AT_ONCE = {
  c() {
    if (!state.answer && !pending.length) return;
    one("#controls").hidden = false;
    enter(one("#comment"));
  },
  t() {
    if (!pending.length && !(state.answer && canBeRead(state.answer))) return act("say", NO_READING);
    one("#controls").hidden = one("#correcting").hidden = false;
    enter(one("#reading"));
  },
  e: () => enter(one("#credit").elements.earned),
  r() {
    reusing = true;
    act("say", "Press the key of a comment.");
  },
  "?": () => (one("#keys").open = !one("#keys").open),
};

const rowDigit = (event) => /^Digit(\d)$/.exec(event.code)?.[1];
const keyName = (event) => (event.key.length === 1 ? event.key.toLowerCase() : event.key);

// A digit is a mark, whether or not this keyboard needs Shift for it. The other sign on its key toggles that point.
function actionFor(event) {
  if (/^\d$/.test(event.key)) return ["type", event.key];
  if (rowDigit(event)) return ["toggle", rowDigit(event) - 1];
  return (event.shiftKey && SHIFTED_KEYS[event.key]) || KEYS[keyName(event)];
}

function reuse(event) {
  reusing = false;
  event.preventDefault();
  act("say", "");
  const place = [...COMMENT_KEYS].indexOf(rowDigit(event) ?? keyName(event));
  if (place >= 0) actFromCard("reuse", place);
  else if (event.key === "Enter") actFromCard("accept");
}

function keyInBox(event) {
  const correcting = event.target.matches("#reading");
  if (event.key === "Escape") return correcting ? actFromCard("reading", null) : actFromCard("say", "");
  if (event.key !== "Enter" || !event.target.matches(BOXES)) return;
  event.preventDefault();
  actFromCard(correcting ? "typeIn" : "accept");
}

function belongsToTarget({ key, target }) {
  if (key === "Enter") return target.matches("button, a, summary");
  return ["ArrowLeft", "ArrowRight"].includes(key) && target.matches(".display, .beside > *");
}

addEventListener("keydown", (event) => {
  if (event.isComposing || !event.key || ["Shift", "CapsLock"].includes(event.key)) return;
  if (event.target.matches("input")) return keyInBox(event);
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (keyName(event) !== "z" || event.altKey || event.shiftKey) return;
    event.preventDefault();
    return actFromCard("undo");
  }
  if (reusing) return reuse(event);
  if (belongsToTarget(event)) return;
  const [action, atOnce] = [actionFor(event), AT_ONCE[keyName(event)]];
  if (!action && !atOnce) return;
  event.preventDefault();
  if (event.repeat && !event.key.startsWith("Arrow")) return; // a key that is held down must not mark the class
  if (action) actFromCard(...action);
  else atOnce();
});

addEventListener("input", ({ target }) => {
  if (target.matches(BOXES)) act(target.id, target.value);
});

addEventListener("click", (event) => {
  const { target } = event;
  const [control, anchor, card] = ["[data-do]", "a[href]", ".answer-card"].map((each) => target.closest(each));
  reusing = false;
  if (control?.dataset.do === "showFailure") {
    actFromCard("show", link.failures[control.dataset.with].answers[0]);
  } else if (control) {
    actFromCard(control.dataset.do, control.dataset.with);
  } else if (anchor) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    act("follow", anchor.href);
  } else if (card) {
    actFromCard("show", answerOf(card));
  } else if (event.detail && target.closest("summary")) {
    actFromCard("say", "");
  }
});

addEventListener("submit", ({ target, submitter }) => act("submit", [target, new FormData(target, submitter)]));

addEventListener("beforeunload", (event) => {
  const unsaved = isSaving() || link.failures.length || !isEmpty(state.draft) || state.reading !== null || pending.length > 1;
  if (unsaved && !state.leaving) event.preventDefault();
});

// The slower results are put off while marking, and must be written even if the window is simply closed.
addEventListener("pagehide", () => {
  if (link.saved && !state.leaving) navigator.sendBeacon(`${sitting.address}/finish`);
});

addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

news.addEventListener("change", () => show(!pending.length));
act("start", new URLSearchParams(location.search));
