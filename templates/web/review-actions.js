// All that the teacher can do. review.js runs these one at a time, so each finds the page as the last one left it.
import { asSentence, one, send } from "./forms.js";
import { decisionFor, isEmpty, reachedInGroup, sameDecision, score, shown, toggled, waits } from "./review-marks.js";
import * as order from "./review-order.js";
import * as readings from "./review-readings.js";
import * as server from "./review-server.js";

export const CARDS_AT_ONCE = 20;
export const COMMENT_KEYS = "123456789abcdefghijklmnopqrstuvwxyz";
export const NO_READING = "This answer has no reading to correct.";
export const state = {
  pile: null,
  answer: null, // null past the last one
  draft: {},
  asked: null, // the action that Enter would confirm
  said: "Enter accepts and goes on. To change a mark, type it first.",
  reading: null, // what the teacher is typing as a correction
  solution: false,
  wholePage: false,
  leaving: false,
};
const undoable = []; // for each change: where it was made, and the decisions or the reading that it replaced
let trail = []; // the answers that were passed on the way here

const named = (answer) => `${answer.student}, ${answer.part}`;
export const counted = (n) => (n === 1 ? "1 answer" : `${n} answers`);

function arrive(answer) {
  Object.assign(state, { answer, draft: {}, reading: null, wholePage: false, pile: answer?.pile ?? state.pile });
}

function record(changes) {
  if (!changes.length) return;
  undoable.push({ at: state.answer, before: changes.map(([answer]) => [answer, answer.decision]) });
  for (const [answer, decision] of changes) {
    answer.decision = decision;
    const { comments } = answer.scheme;
    if (decision?.comment && !comments.includes(decision.comment)) comments.push(decision.comment);
  }
  server.save(changes.map(([answer]) => answer));
}

function restore(before) {
  for (const [answer, decision] of before) answer.decision = decision;
  server.save(before.map(([answer]) => answer));
  state.said = `Undone: ${before.length === 1 ? named(before[0][0]) : counted(before.length)}.`;
}

function commit() {
  const { answer, draft } = state;
  state.draft = {};
  if (!answer.usual.counts) {
    state.said = `${named(answer)} does not count, so it takes no mark.`;
    return;
  }
  const decision = decisionFor(answer, draft);
  if (!sameDecision(decision, answer.decision) || server.hasFailed(answer)) record([[answer, decision]]);
  if (answer.decision?.void) state.said = `${named(answer)}: not counted.`;
  else if (score(answer)) state.said = `${named(answer)}: ${score(answer)}.`;
  else state.said = `${named(answer)} has no mark yet, and none is suggested.`;
}

function keepDraft() {
  if (!isEmpty(state.draft)) commit();
}

async function goOn(next) {
  trail.push(state.answer);
  arrive(await next);
}

async function jump(find) {
  keepDraft();
  const answer = await find();
  if (!answer) return;
  trail = [];
  arrive(answer);
}

// Waits for every save, and says whether the page may now be left.
async function readyToLeave() {
  keepDraft();
  await server.allSent();
  if (!server.link.failures.length) return true;
  state.said = "Some decisions are not saved. Try again, or discard them.";
  one("#retry").focus();
  return false;
}

function leaveFor(address) {
  state.leaving = true;
  location.assign(address);
}

function acceptGroup() {
  const { answer, draft } = state;
  const reached = order.byQuestion ? reachedInGroup(answer, draft) : [];
  if (!reached.length) return;
  const changes = reached.map((each) => [each, decisionFor(each, draft)]);
  record(changes.filter(([each, decision]) => !sameDecision(decision, each.decision)));
  Object.assign(state, { draft: {}, said: `Marked ${counted(reached.length)}: ${answer.group.name}.` });
  return goOn(order.afterGroup(answer));
}

function voidAnswer() {
  const { answer, draft } = state;
  record([[answer, { earned: null, void: true, comment: shown(answer, draft).comment }]]);
  Object.assign(state, { draft: {}, said: `${named(answer)} does not count for this student.` });
  return goOn(order.afterAccepting(answer));
}

function withdraw() {
  const { answer } = state;
  state.draft = {};
  if (answer.decision) {
    record([[answer, null]]);
    state.said = waits(answer) ? `${named(answer)} waits again.` : `${named(answer)} is back as Chainmark marked it.`;
  } else if (answer.usual.counts) {
    state.said = "There is no decision here to remove.";
  } else {
    state.said = "This part does not count. A part that is void for the class can be counted again on the assignment's page.";
  }
}

// Says whether the answer now reads as `text`, or as the computer read it if that is null.
async function reread(answer, text) {
  state.draft = {};
  if (!(await readyToLeave())) return false;
  const refusal = await readings.correct(answer, text);
  if (refusal) {
    state.said = asSentence(refusal);
    return false;
  }
  state.reading = null;
  state.said = `${named(answer)} is marked again: ${answer.usual.verdict}. ${waits(answer) ? "It waits for you." : `${score(answer)}.`}`;
  return true;
}

async function correct(text) {
  const { answer } = state;
  const reading = answer.paper.corrected ? answer.seen : null;
  if (await reread(answer, text)) undoable.push({ at: answer, reading });
}

export const canBeRead = (answer) => Boolean(answer.paper) && !answer.scheme.drawn;

// Enter on a reading that was left as it is confirms it, unless some of it was never read.
function typeIn() {
  const { answer, reading } = state;
  if (!canBeRead(answer)) {
    Object.assign(state, { reading: null, said: NO_READING });
    return;
  }
  if (reading !== null && reading !== answer.paper.text) return correct(reading);
  if (!answer.paper.unread) return correct(answer.seen);
  Object.assign(state, { reading: null, said: "Nothing was changed. Type what is written, or give a mark." });
}

function giveAtOnce(share) {
  const { answer } = state;
  if (!answer.usual.waits) {
    state.said = "This answer has its mark. To change it, type another.";
    return;
  }
  state.draft.earned = share === "all" ? answer.scheme.marks : 0;
  commit();
  return goOn(order.afterAccepting(answer));
}

function question(action) {
  if (action === "putBack") return `Put back what was read in ${named(state.answer)}?`;
  if (action === "void") return `Void ${named(state.answer)}?`;
  if (action === "withdraw") return `Remove your decision on ${named(state.answer)}?`;
  const reached = order.byQuestion ? reachedInGroup(state.answer, state.draft).length : 0;
  return reached ? `Mark ${counted(reached)} in this group?` : "";
}

const typedSoFar = () => (typeof state.draft.earned === "string" ? state.draft.earned : "");

// These need an answer to be in hand.
export const onAnswer = {
  type: (character) => (state.draft.earned = typedSoFar() + character),
  erase: () => (state.draft.earned = typedSoFar().slice(0, -1)),
  mark: (text) => (state.draft.earned = text),
  comment: (text) => (state.draft.comment = text),
  reuse: (place) => (state.draft.comment = state.answer.scheme.comments[place] ?? state.draft.comment),
  toggle(place) {
    const { answer, draft } = state;
    if (answer.scheme.points[place]) draft.earned = toggled(shown(answer, draft).points, Number(place), answer.scheme);
  },
  // A stray letter must not change a mark, so a key only asks.
  ask(action) {
    if (action === "putBack" && !state.answer.paper?.corrected) return;
    const asked = question(action);
    state.asked = asked ? action : null;
    state.said = asked ? `${asked} Press Enter, or Esc to cancel.` : "Type a mark first, to give it to a whole group.";
  },
  reading: (text) => (state.reading = text),
  typeIn,
  putBack: () => correct(null),
  wholePage: () => (state.wholePage = !state.wholePage),
  give: giveAtOnce,
  group: acceptGroup,
  void: voidAnswer,
  withdraw,
  forward() {
    keepDraft();
    return goOn(order.following(state.answer));
  },
  page(step) {
    const { answers } = state.answer.group;
    const page = Math.floor(answers.indexOf(state.answer) / CARDS_AT_ONCE) + Number(step);
    return jump(() => answers[page * CARDS_AT_ONCE]);
  },
  nextGroup(step) {
    const { pile, group } = state.answer;
    return jump(() => pile.groups[pile.groups.indexOf(group) + step]?.answers[0]);
  },
};

export const anywhere = {
  async start(wanted) {
    const pile = order.piles.find((each) => each.name === wanted.get("part")) ?? order.piles.find(order.waitingIn);
    state.pile = await order.load(pile ?? order.piles[0]);
    const group = state.pile.groups.find((each) => each.reason === wanted.get("group"));
    arrive(group?.answers[0] ?? (await order.startOf(state.pile)));
  },
  accept(_, asked) {
    if (!state.answer) return anywhere.submit([one("#finish")]);
    if (asked) return onAnswer[asked]();
    if (state.reading !== null) return typeIn();
    commit();
    return goOn(order.afterAccepting(state.answer));
  },
  cancel(_, asked) {
    if (!asked) Object.assign(state, { draft: {}, reading: null });
  },
  back() {
    keepDraft();
    const earlier = trail.pop() ?? (state.answer && order.preceding(state.answer));
    if (earlier) arrive(earlier);
  },
  async undo() {
    if (!isEmpty(state.draft) || state.reading !== null) return anywhere.cancel();
    const change = undoable.pop();
    state.said = "There is nothing to undo.";
    if (!change) return;
    if (change.before) restore(change.before);
    else if (!(await reread(change.at, change.reading))) undoable.push(change);
    trail = trail.slice(0, Math.max(trail.lastIndexOf(change.at), 0));
    arrive(change.at);
  },
  show: (answer) => answer === state.answer || jump(() => answer),
  part: (name) => jump(() => order.startOf(order.piles.find((pile) => pile.name === name))),
  nextPart: (step) => jump(() => order.startOf(order.piles[order.piles.indexOf(state.pile) + step])),
  openGroup: (place) => jump(() => state.pile.groups[place]?.answers[0]),
  waiting: () => jump(() => order.firstWaiting(order.piles)),
  solution: () => (state.solution = !state.solution),
  say: (text) => (state.said = text),
  retry: server.retry,
  async discard() {
    keepDraft();
    await server.allSent();
    state.leaving = true;
    location.reload();
  },
  async follow(address) {
    if (await readyToLeave()) leaveFor(address);
  },
  async submit([form, body]) {
    if (!(await readyToLeave())) return;
    const reply = await send(form, form.getAttribute("action"), body);
    if (reply) leaveFor(reply.next);
  },
};
