// The cards of the group in hand. Only a screenful or so is in the page, and the next few are fetched ahead.
import { all, one } from "./forms.js";
import { CARDS_AT_ONCE, state } from "./review-actions.js";
import { hasLeftGroup, isEmpty, score, shown, waits } from "./review-marks.js";
import * as order from "./review-order.js";
import { hasFailed, insist, news, sitting, totals } from "./review-server.js";

const AHEAD = 5;
const cards = new Map(); // by answer
const unfilled = new Set();
const editions = new WeakMap(); // by answer: how many corrections its card shows
let fetching = false;

export function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

export const answerOf = (card) => [...cards].find(([, each]) => each === card)?.[0];
export const criteriaOf = (answer) => all("template.criterion", cardOf(answer));

export function cardOf(answer) {
  if (editions.get(answer) !== answer.edition) unfilled.add(answer);
  if (cards.has(answer)) return cards.get(answer);
  const card = one("#card").content.firstElementChild.cloneNode(true);
  const query = new URLSearchParams(order.byQuestion ? { student: answer.student } : { part: answer.part });
  Object.assign(one("a", card), {
    href: `${sitting.address}/review?${query}`,
    textContent: order.byQuestion ? answer.student : answer.part,
    title: order.byQuestion ? "All of this student's answers" : "This part for the whole class",
  });
  card.ariaLabel = `${answer.student}, ${answer.part}`;
  cards.set(answer, card);
  unfilled.add(answer);
  return card;
}

async function fill() {
  if (fetching || !unfilled.size) return;
  fetching = true;
  const answers = [...unfilled];
  const asked = answers.map((answer) => answer.edition);
  const reply = await insist("cards", answers.map(({ student, part }) => [student, part]));
  answers.forEach((answer, place) => {
    if (answer.edition !== asked[place] || !unfilled.delete(answer)) return;
    one(".body", cards.get(answer)).innerHTML = reply.cards[place];
    editions.set(answer, answer.edition);
  });
  fetching = false;
  news.dispatchEvent(new Event("change"));
}

// Returns what is said of an answer, and the class that colours it.
function verdict(answer, draft) {
  if (!isEmpty(draft)) return ["Not saved yet", "review"];
  if (hasFailed(answer)) return ["Not saved", "error"];
  if (answer.decision?.void || !answer.usual.counts) return [answer.usual.counts ? "Not counted" : answer.usual.verdict, ""];
  if (answer.decision) return ["Marked by you", ""];
  const reason = order.byQuestion && !hasLeftGroup(answer) ? [] : [answer.usual.verdict];
  if (!waits(answer)) return [reason.join(""), ""];
  return [[...reason, answer.usual.suggested === null ? "Needs a mark" : "Suggested"].join(". "), "review"];
}

function chips(answer, draft) {
  const { earned, points } = shown(answer, draft);
  if (earned === null) return [];
  return answer.scheme.points.map(({ code }, place) =>
    element("span", `${code}${points[place]}`, { className: points[place] ? "given-point" : "" }),
  );
}

function update(answer) {
  const card = cardOf(answer);
  const current = answer === state.answer;
  const draft = current ? state.draft : {};
  const [said, tone] = verdict(answer, draft);
  card.ariaCurrent = String(current);
  card.classList.toggle("turned", current && state.wholePage);
  for (const stop of all("a, .beside > *", card)) stop.tabIndex = current ? 0 : -1;
  one(".standing", card).className = `standing ${tone}`;
  one(".verdict", card).textContent = said;
  one(".chips", card).replaceChildren(...chips(answer, draft));
  one(".score", card).textContent = score(answer, draft);
  one(".total", card).textContent = totals.get(answer.student);
  one(".comment", card).textContent = shown(answer, draft).comment;
  const [opened, whole] = [one(".opened", card), one("template.whole", card)];
  if (!current || !state.solution) opened.replaceChildren();
  else if (whole && !opened.firstChild) opened.append(whole.content.cloneNode(true));
  return card;
}

// Returns the answers that Enter may soon reach beyond those that are shown.
function ahead(last) {
  const { answers } = state.pile;
  const place = answers.indexOf(last) + 1;
  const nextPile = order.pilesAfter(state.pile).find(order.waitingIn);
  if (nextPile && !nextPile.loading) order.load(nextPile).then(() => news.dispatchEvent(new Event("change")));
  return [...answers.slice(place, place + AHEAD), ...(nextPile?.answers?.slice(0, AHEAD) ?? [])];
}

export function showCards() {
  const { answers } = state.answer.group;
  const first = Math.floor(answers.indexOf(state.answer) / CARDS_AT_ONCE) * CARDS_AT_ONCE;
  const visible = answers.slice(first, first + CARDS_AT_ONCE);
  const wanted = new Set([...visible, ...ahead(visible.at(-1))]);
  for (const answer of cards.keys()) {
    if (wanted.has(answer)) continue;
    cards.delete(answer);
    unfilled.delete(answer);
  }
  const elements = visible.map(update);
  if (one("#cards").firstChild !== elements[0]) one("#cards").replaceChildren(...elements);
  wanted.forEach(cardOf);
  one("#pages").hidden = answers.length <= CARDS_AT_ONCE;
  one("#pages span").textContent = `${first + 1} to ${first + visible.length} of ${answers.length}`;
  fill();
}
