// Makes the page show the state that the actions have left.
import { all, one } from "./forms.js";
import { COMMENT_KEYS, canBeRead, counted, state } from "./review-actions.js";
import { cardOf, criteriaOf, element, showCards } from "./review-cards.js";
import { hasMark, isEmpty, reachedInGroup, shown, waits } from "./review-marks.js";
import * as order from "./review-order.js";
import { isSaving, link, notes } from "./review-server.js";

const drawnFrom = new Map(); // for each thing that is built, what it was last built from

// Building only what has changed keeps the focus, and a click that has begun, on their element.
function whenChanged(thing, sources, build) {
  const before = drawnFrom.get(thing);
  if (before?.length === sources.length && sources.every((source, place) => source === before[place])) return;
  drawnFrom.set(thing, sources);
  build();
}

function button(action, argument, ...content) {
  const made = element("button", "", { className: "small" });
  Object.assign(made.dataset, { do: action, with: argument });
  made.append(...content);
  return made;
}

function showParts() {
  all("#parts button").forEach((each, place) => {
    const waiting = order.waitingIn(order.piles[place]);
    each.ariaCurrent = String(order.piles[place] === state.pile);
    each.ariaLabel = `${each.dataset.with}, ${waiting} waiting`;
    one(".count", each).textContent = waiting || "";
  });
}

function showGroups() {
  const { groups, name } = state.pile;
  whenChanged("groups", [groups], () => {
    const buttons = groups.map((group, place) =>
      button("openGroup", place, `${group.name} (${group.answers.length}) `, element("span", "", { className: "count" })),
    );
    one("#groups").replaceChildren(...buttons.filter((_, place) => !groups[place].folded));
    one("#folded div").replaceChildren(...buttons.filter((_, place) => groups[place].folded));
    Object.assign(one("#folded"), { open: false, hidden: !groups.some((group) => group.folded) });
    history.replaceState(null, "", `?part=${name}`);
  });
  for (const each of all('[data-do="openGroup"]')) {
    const group = groups[each.dataset.with];
    const waiting = group.answers.filter(waits).length;
    each.ariaCurrent = String(group === state.answer?.group);
    one(".count", each).textContent = waiting ? `${waiting} waiting` : "";
  }
}

function showCredit({ group, part }) {
  const { elements } = one("#credit");
  one("#credit").hidden = !group.slip;
  if (!group.slip) return;
  const { usual, credit } = group.slip;
  elements.part.value = part;
  elements.reason.value = group.reason;
  elements.earned.value = credit ?? (usual.length === 1 ? usual[0] : "");
  elements.usual.textContent = `Put back to ${usual.join(" or ")}`;
  elements.usual.hidden = credit === null;
  one("#credit .error").textContent = "";
}

function showGroupHeading(answer, draft) {
  whenChanged("heading", [answer.group], () => {
    one("#group-name").textContent = `${answer.part}: ${answer.group.name}`;
    if (answer.group.folded) one("#folded").open = true;
    showCredit(answer);
  });
  const reached = reachedInGroup(answer, draft).length;
  let label = `Accept all ${reached} suggestions`;
  if (hasMark(draft)) label = `Give ${shown(answer, draft).earned} to all ${reached}`;
  else if (draft.comment?.trim()) label = `Give this comment to all ${reached}`;
  one("#whole-group").hidden = reached < 2;
  one("#whole-group span").textContent = label;
}

function pressed(earned, marks) {
  if (earned === marks) return "true";
  return earned ? "mixed" : "false";
}

function showPoints(answer, draft) {
  const criteria = criteriaOf(answer);
  whenChanged("points", [answer, criteria.length], () => {
    const buttons = answer.scheme.points.map(({ code, marks }, place) => {
      const line = criteria[place]?.content.cloneNode(true) ?? element("span", "");
      const key = place < 9 ? element("kbd", `Shift ${place + 1}`) : "";
      return button("toggle", place, element("b", `${code}${marks}`), line, key);
    });
    one("#points").replaceChildren(...buttons);
  });
  const { points } = shown(answer, draft);
  all("#points button").forEach((each, place) => {
    each.ariaPressed = pressed(points[place], answer.scheme.points[place].marks);
  });
}

function showComments({ comments }) {
  whenChanged("comments", [comments, comments.length], () => {
    const buttons = comments.map((comment, place) => {
      const key = COMMENT_KEYS[place] ? element("kbd", `R ${COMMENT_KEYS[place].toUpperCase()}`) : "";
      return button("reuse", place, key, comment);
    });
    one("#comments").replaceChildren(...buttons);
  });
}

function acceptLabel(answer, draft) {
  const { earned } = shown(answer, draft);
  if (state.reading !== null) return "Mark it again";
  if (!isEmpty(draft)) return "Save";
  if (!waits(answer)) return "Go on";
  return earned === null ? "Skip" : `Accept ${earned}`;
}

function showPanel(answer, draft) {
  one("#whose").textContent = order.byQuestion ? answer.student : answer.part;
  one("#out-of").textContent = `: mark out of ${answer.scheme.marks}`;
  one("#accept span").textContent = acceptLabel(answer, draft);
  one("#solution").ariaPressed = String(state.solution);
  one("#withdraw").hidden = !answer.decision;
  one("#at-once").hidden = !answer.usual.waits;
  one("#put-back").hidden = !answer.paper?.corrected;
  showPoints(answer, draft);
  showComments(answer.scheme);
}

function fillBox(box, text) {
  if (box.value === text) return;
  box.value = text;
  if (box === document.activeElement) box.select();
}

function fillBoxes(answer, draft) {
  const { earned, comment } = shown(answer, draft);
  const emptied = draft.earned === "" && document.activeElement !== one("#mark");
  fillBox(one("#mark"), typeof draft.earned === "string" && !emptied ? draft.earned : String(earned ?? ""));
  fillBox(one("#comment"), draft.comment ?? comment);
  fillBox(one("#reading"), state.reading ?? answer.paper?.text ?? "");
  one("#correcting").hidden = !canBeRead(answer) && document.activeElement !== one("#reading");
}

function showEnd() {
  const waiting = order.piles.reduce((sum, pile) => sum + order.waitingIn(pile), 0);
  one("#left").textContent = waiting ? `That was the last. Still waiting: ${counted(waiting)}.` : "Nothing is waiting for you.";
  one('[data-do="waiting"]').hidden = !waiting;
}

function failureLine({ answers, message }, place) {
  const others = answers.length > 1 ? ` and ${answers.length - 1} more` : "";
  const line = element("li", "");
  line.append(button("showFailure", place, `${answers[0].student}, ${answers[0].part}${others}`), " ", message);
  return line;
}

function howSaved(caughtUp) {
  if (isSaving()) return "Saving…";
  if (!caughtUp) return "One moment…";
  if (!isEmpty(state.draft)) return "Enter saves this";
  return link.saved && !link.failures.length ? "All saved" : "";
}

function showNotices(caughtUp) {
  whenChanged("failures", link.failures.flatMap((failure) => [failure, failure.answers.length]), () => {
    one("#failures ul").replaceChildren(...link.failures.map(failureLine));
    one("#failures").hidden = !link.failures.length;
  });
  whenChanged("notes", [notes.size], () => {
    one("#notes").replaceChildren(...[...notes].map((note) => element("p", note)));
    one("#notes").hidden = !notes.size;
  });
  whenChanged("trouble", [link.trouble], () => Object.assign(one("#trouble"), { textContent: link.trouble, hidden: !link.trouble }));
  whenChanged("said", [state.said], () => (one("#said").textContent = state.said));
  one("#status").classList.toggle("asking", state.asked !== null);
  one("#saving").textContent = howSaved(caughtUp);
}

function bringIntoView() {
  const place = state.answer ? cardOf(state.answer) : one("#end");
  const focused = document.activeElement;
  if (focused === document.body || focused.matches(".answer-card, #end")) place.focus({ preventScroll: true });
  const filled = place.querySelector(".beside");
  whenChanged("scroll", [place, filled, state.solution, state.wholePage], () => {
    place.scrollIntoView({ block: "nearest" });
    place.firstElementChild.scrollIntoView({ block: "nearest" }); // the card may be taller than the window
  });
}

// Until the page has `caughtUp` with the keys, the boxes hold what was typed for an answer that is still to come.
export function show(caughtUp) {
  const { pile, answer, draft } = state;
  showNotices(caughtUp);
  if (!pile?.groups) return;
  one("#group").hidden = one("#controls").hidden = !answer && caughtUp;
  one("#end").hidden = Boolean(answer) || !caughtUp;
  if (order.byQuestion) {
    showParts();
    showGroups();
  }
  if (answer) {
    if (order.byQuestion) showGroupHeading(answer, draft);
    showCards();
    showPanel(answer, draft);
    if (caughtUp) fillBoxes(answer, draft);
  } else {
    showEnd();
  }
  bringIntoView();
}
