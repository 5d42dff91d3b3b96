// What a student has done and mastered, and what they should do next. Nothing here touches the screen.
/* global inLms, onDevice */
/* exported CONTENTS, progress */
const CONTENTS = JSON.parse(document.getElementById("contents").textContent);

const progress = (() => {
  const TO_MASTER = 3;
  const store = (typeof inLms === "function" && inLms()) || onDevice(CONTENTS.id);
  const skills = CONTENTS.skills.map(([skill]) => skill);
  const questionAt = (position) => CONTENTS.questions.find((question) => question.position === position);
  const fresh = () => ({ skills: {}, dealt: {}, first: Math.floor(Math.random() * 1e9), best: 0, current: null });
  let state;

  function load() {
    try {
      state = { ...fresh(), ...store.load() };
    } catch {
      state = fresh();
    }
    if (state.current?.edition !== CONTENTS.edition) state.current = null;
  }

  // Returns whether it was kept.
  function save() {
    const levels = skills.reduce((sum, skill) => sum + standing(skill).level, 0);
    state.best = Math.max(state.best, Math.floor((100 * levels) / (TO_MASTER * skills.length)));
    try {
      store.save(state);
      return true;
    } catch {
      return false;
    }
  }

  // A skill's level is how many tries running have been fully right.
  function standing(skill) {
    const [done, right, level] = Object.hasOwn(state.skills, skill) ? state.skills[skill] : [0, 0, 0];
    return { done, right, level, most: TO_MASTER, mastered: level === TO_MASTER };
  }

  function weakest() {
    const tried = skills.map((skill) => ({ skill, ...standing(skill) }));
    return tried.sort((a, b) => a.level - b.level || a.right - a.done - (b.right - b.done))[0].skill;
  }

  // Questions get harder as a skill grows, and those that were met least come first.
  function begin(skill, led) {
    const aim = Math.min(standing(skill).level, 2);
    const cost = ({ position, difficulty }) => (state.dealt[position] ?? 0) + Math.abs(difficulty - aim) + Math.random();
    const costs = CONTENTS.questions.filter((question) => Object.hasOwn(question.skills, skill)).map((each) => [cost(each), each.position]);
    const [, position] = costs.sort((a, b) => a[0] - b[0])[0];
    state.dealt[position] = (state.dealt[position] ?? 0) + 1;
    const number = (state.first + state.dealt[position]) % CONTENTS.variants;
    const untouched = { entries: [], checked: {}, results: {}, misses: {}, hints: {}, steps: {}, verdicts: {}, counted: [] };
    state.current = { edition: CONTENTS.edition, skill, led, position, number, ...untouched };
  }

  // A part's first verdict stands. A skill counts once, as soon as one of its parts has failed or all have passed.
  function judge(part, passed) {
    const { verdicts, counted, position } = state.current;
    verdicts[part] ??= passed;
    for (const [skill, parts] of Object.entries(questionAt(position).skills)) {
      const allPassed = parts.every((each) => verdicts[each]);
      if (counted.includes(skill) || !(allPassed || parts.some((each) => verdicts[each] === false))) continue;
      counted.push(skill);
      const { done, right, level } = standing(skill);
      state.skills[skill] = [done + 1, right + Number(allPassed), allPassed ? Math.min(level + 1, TO_MASTER) : 0];
    }
  }

  // A wrong answer that is left uncorrected was a try too.
  function leave() {
    for (const part of Object.keys(state.current?.misses ?? {})) judge(part, false);
  }

  const isUnfinished = (skill) => state.current?.skill === skill && !state.current.counted.includes(skill);

  function forget() {
    state = { ...fresh(), best: state.best };
  }

  load();
  return {
    get current() {
      return state.current;
    },
    onChangeElsewhere: (then) => store.onChangeElsewhere(() => (load(), then())),
    begin, forget, isUnfinished, judge, leave, questionAt, save, standing, weakest,
  };
})();
