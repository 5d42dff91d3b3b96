// Talks to Chainmark. Decisions are sent in the order in which they were made, and one that fails is kept.
import { OFFLINE, asSentence, one, pause } from "./forms.js";

export const sitting = JSON.parse(one("#marking").dataset.sitting);
export const news = new EventTarget(); // "change" is sent whenever there is something new to show
export const totals = new Map(); // by student
export const notes = new Set();
export const link = { trouble: "", failures: [], saved: false };

const announce = () => news.dispatchEvent(new Event("change"));
let outbox = []; // each item lists the answers that one key press decided
let sending = null;

export async function ask(path, sent) {
  const options = sent ? { method: "POST", body: JSON.stringify(sent) } : {};
  try {
    const response = await fetch(`${sitting.address}/${path}`, options);
    if (response.headers.get("Content-Type") === "application/json") return await response.json();
    return { error: "Chainmark could not do that. Reload the page to see why." };
  } catch {
    return { error: OFFLINE };
  }
}

// Never gives up, because the keys that were pressed meanwhile are meant for what it fetches.
export async function insist(path, sent) {
  for (;;) {
    const reply = await ask(path, sent);
    link.trouble = asSentence(reply.error ?? "");
    if (!reply.error) return reply;
    announce();
    await pause(1000);
  }
}

function takeIn(reply, answers, decisions) {
  reply.answers.forEach((fresh, place) => {
    const answer = answers[place];
    totals.set(answer.student, fresh.total);
    if (fresh.seen === answer.seen) answer.usual = fresh.usual;
    if (answer.decision === decisions[place]) answer.decision = fresh.decision;
  });
  for (const note of reply.notes) notes.add(note);
  link.saved = true;
}

function forgetFailures(answers) {
  const superseded = new Set(answers);
  for (const failure of link.failures) failure.answers = failure.answers.filter((answer) => !superseded.has(answer));
  link.failures = link.failures.filter((failure) => failure.answers.length);
}

// Whatever has piled up goes in one request. It is saved whole or not at all, so a refusal is narrowed down.
async function deliver(items) {
  const answers = [...new Set(items.flat())];
  const decisions = answers.map((answer) => answer.decision);
  const verdicts = answers.map(({ student, part, seen, decision }) => ({ student, part, seen, ...decision }));
  const reply = await ask("decide", verdicts);
  if (reply.error && reply.error !== OFFLINE && items.length > 1) {
    for (const item of items) await deliver([item]);
    return;
  }
  if (reply.error) {
    for (const item of items) fail(item, asSentence(reply.error));
  } else {
    forgetFailures(answers);
    takeIn(reply, answers, decisions);
  }
  announce();
}

async function emptyOutbox() {
  while (outbox.length) {
    const items = outbox;
    outbox = [];
    await deliver(items);
  }
  sending = null;
  announce();
}

function fail(answers, message) {
  forgetFailures(answers);
  link.failures.push({ answers, message });
}

export function save(answers) {
  outbox.push(answers);
  sending ??= emptyOutbox();
}

export function retry() {
  for (const failure of link.failures) save(failure.answers);
}

export const hasFailed = (answer) => link.failures.some((failure) => failure.answers.includes(answer));
export const isSaving = () => sending !== null;
export const allSent = () => sending;
