// The order in which answers are met. A pile is one part for the class, or one student's script.
// A pile keeps the order in which it was loaded, so a decision never moves an answer from under the teacher's hand.
import { waits } from "./review-marks.js";
import { insist, sitting, totals } from "./review-server.js";

const schemes = new Map(sitting.schemes.map((scheme) => [scheme.name, scheme]));
export const byQuestion = sitting.student === null;
export const piles = byQuestion
  ? sitting.schemes.map(({ name, waiting }) => ({ name, waiting, query: { part: name } }))
  : [{ query: { student: sitting.student } }];

// An answer that was in the pile before stays the same object, because the undo list may hold it.
async function fetchPile(pile) {
  const { groups } = await insist(`answers?${new URLSearchParams(pile.query)}`);
  const known = new Map(pile.answers?.map((answer) => [answer.student, answer]));
  for (const group of groups) {
    group.answers = group.answers.map((answer) => Object.assign(known.get(answer.student) ?? { edition: 0 }, answer));
    for (const answer of group.answers) {
      Object.assign(answer, { pile, group, scheme: schemes.get(answer.part), queued: byQuestion && waits(answer) });
      if (!totals.has(answer.student)) totals.set(answer.student, answer.total);
    }
  }
  return Object.assign(pile, { groups, answers: groups.flatMap((group) => group.answers) });
}

export const load = (pile) => (pile.loading ??= fetchPile(pile));
export const reload = (pile) => (pile.loading = fetchPile(pile));
export const waitingIn = (pile) => (pile.answers ? pile.answers.filter(waits).length : pile.waiting);
export const pilesAfter = (pile) => piles.slice(piles.indexOf(pile) + 1);
const answersAfter = (answer) => answer.pile.answers.slice(answer.pile.answers.indexOf(answer) + 1);

// Each of these gives null when there is nothing further.

export async function startOf(pile) {
  if (!pile) return null;
  const { answers } = await load(pile);
  return (byQuestion && answers.find(waits)) || answers[0] || null;
}

export async function firstWaiting(among) {
  for (const pile of among) {
    const found = waitingIn(pile) && (await load(pile)).answers.find(waits);
    if (found) return found;
  }
  return null;
}

export const following = (answer) => answersAfter(answer)[0] ?? startOf(pilesAfter(answer.pile)[0]);
export const preceding = (answer) => answer.pile.answers[answer.pile.answers.indexOf(answer) - 1] ?? null;

// From an answer that waited, this is the next that did. From any other, it is the next that is not folded away.
export function afterAccepting(answer, among = answersAfter(answer)) {
  if (answer.queued) return among.find((each) => each.queued) ?? firstWaiting(pilesAfter(answer.pile));
  const next = among.find((each) => each.group === answer.group || !each.group.folded);
  return next ?? startOf(pilesAfter(answer.pile)[0]);
}

export function afterGroup(answer) {
  const rest = answersAfter(answer).filter((each) => each.group !== answer.group);
  return answer.group.answers.find(waits) ?? afterAccepting(answer, rest);
}
