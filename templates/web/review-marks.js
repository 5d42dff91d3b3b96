// What an answer's mark comes to. Nothing here touches the page or the server.
//
// An answer has a `usual` mark, from Chainmark, and perhaps the teacher's `decision`: { earned, void, comment }.
// A draft is a change that is not saved yet: { earned, comment }, either of which may be missing.
// `earned` is a number, the text that was typed for one, or a list with a number for each point.

function spread(earned, scheme) {
  let left = earned;
  return scheme.points.map((point) => {
    const share = Math.min(left, point.marks);
    left -= share;
    return share;
  });
}

function inFull(earned, scheme) {
  if (earned === null) return { earned, points: spread(0, scheme) };
  if (Array.isArray(earned)) return { earned: earned.reduce((sum, each) => sum + each), points: earned };
  const number = Number(String(earned).replace(",", "."));
  return Number.isNaN(number) ? { earned, points: spread(0, scheme) } : { earned: number, points: spread(number, scheme) };
}

export const waits = (answer) => answer.usual.waits && !answer.decision;
export const hasMark = (draft) => draft.earned !== undefined && String(draft.earned).trim() !== "";
export const isEmpty = (draft) => !hasMark(draft) && draft.comment === undefined;

// Returns the decision that accepting would make. Its `earned` is null if there is nothing to give.
export function proposal({ usual, decision }, draft = {}) {
  const comment = (draft.comment ?? decision?.comment ?? "").trim();
  if (hasMark(draft)) return { earned: draft.earned, void: false, comment };
  if (decision) return { ...decision, comment };
  return { earned: usual.earned ?? usual.suggested, void: false, comment };
}

// Returns the marks in all and on each point, with the comment.
export function shown(answer, draft) {
  const proposed = proposal(answer, draft);
  return { ...proposed, ...inFull(answer.usual.counts ? proposed.earned : null, answer.scheme) };
}

// Agreeing with a mark that stands is no decision, so the student still reads the name of their mistake.
export function decisionFor(answer, draft) {
  const proposed = proposal(answer, draft);
  if (proposed.void || proposed.comment) return proposed;
  if (proposed.earned === null) return null;
  if (answer.usual.earned === null || (answer.decision && isEmpty(draft))) return proposed;
  const [given, usual] = [proposed.earned, answer.usual.earned].map((earned) => inFull(earned, answer.scheme));
  return JSON.stringify(given) === JSON.stringify(usual) ? null : proposed;
}

export const sameDecision = (first, second) =>
  ["earned", "void", "comment"].every((field) => String(first?.[field]) === String(second?.[field]));

// Taking an M takes the As that rest on it, and giving an A gives its M.
export function toggled(points, place, scheme) {
  const after = [...points];
  const { marks, method } = scheme.points[place];
  if (points[place] < marks) {
    after[place] = marks;
    if (method !== null) after[method] = scheme.points[method].marks;
    return after;
  }
  after[place] = 0;
  scheme.points.forEach((point, later) => {
    if (point.method === place) after[later] = 0;
  });
  return after;
}

// A corrected reading leaves an answer where it is on the page, though it is no longer like its neighbours.
export const hasLeftGroup = ({ usual, group }) => Boolean(group.reason) && usual.reason !== group.reason;

// Returns those in an answer's group that a decision for the whole group reaches. It spares the teacher's earlier ones.
export function reachedInGroup(answer, draft) {
  const open = answer.group.answers.filter((each) => each.usual.counts && (each === answer || !(each.decision || hasLeftGroup(each))));
  if (hasMark(draft)) return open;
  if (draft.comment?.trim()) return open.filter((each) => proposal(each).earned !== null);
  return open.filter((each) => waits(each) && each.usual.suggested !== null);
}

export function score(answer, draft) {
  const { earned } = shown(answer, draft);
  return earned === null ? "" : `${earned} / ${answer.scheme.marks}`;
}
