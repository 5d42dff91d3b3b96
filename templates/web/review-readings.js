// Corrects what was read in a scanned answer. The script is marked again, so its later parts may change too.
import { waits } from "./review-marks.js";
import * as order from "./review-order.js";
import { ask, link, totals } from "./review-server.js";

const standing = ({ usual, decision }) => JSON.stringify([usual, decision]);

async function renew(pile, fresh, corrected) {
  await pile.loading;
  for (const answer of pile.answers.filter((each) => each.student === corrected.student)) {
    const now = fresh.find((each) => each.part === answer.part);
    const changed = standing(now) !== standing(answer);
    Object.assign(answer, now, { edition: answer.edition + 1 });
    if (pile !== corrected.pile && changed) await order.reload(pile);
  }
}

// `text` is null for what the computer read. Returns why it was refused, if it was.
export async function correct(answer, text) {
  const reply = await ask("correct", { student: answer.student, part: answer.part, seen: answer.seen, text });
  if (reply.error) return reply.error;
  link.saved = true;
  totals.set(answer.student, reply.answers[0].total);
  for (const pile of order.piles) {
    if (pile.loading) await renew(pile, reply.answers, answer);
    else pile.waiting = reply.waiting[pile.name] ?? 0;
  }
  answer.queued ||= order.byQuestion && waits(answer);
  return "";
}
