// Moves between the list of skills and the exercise, and saves after everything that a student does.
/* global CONTENTS, progress, source, working */
(() => {
  const byId = (id) => document.getElementById(id);
  const { words } = CONTENTS;
  const say = (sentence, slots) => sentence.replace(/\{(\w+)\}/g, (_, name) => slots[name]);
  const nameOf = (skill) => CONTENTS.skills.find(([each]) => each === skill)[1];
  const form = byId("exercise").querySelector("form");
  let turn = Promise.resolve();
  const fail = () => (byId("trouble").textContent = words.failed);

  function showLevel(place, skill) {
    const { level, most, mastered } = progress.standing(skill);
    place.textContent = `${"●".repeat(level)}${"○".repeat(most - level)} ${mastered ? words.mastered : ""}`.trim();
    place.role = "img";
    place.ariaLabel = mastered ? words.mastered : `${level} / ${most}`;
  }

  function save() {
    if (!progress.save()) byId("trouble").textContent = words.unsaved;
    if (progress.current) showLevel(byId("level"), progress.current.skill);
  }

  function tileOf([skill, name]) {
    const tile = byId("skill").content.cloneNode(true);
    tile.querySelector("b").textContent = name;
    showLevel(tile.querySelector(".level"), skill);
    tile.querySelector(".hint").textContent = say(words.tally, progress.standing(skill));
    tile.querySelector("button").onclick = () => enter(() => skill, false);
    return tile;
  }

  function showSkills() {
    const mastered = CONTENTS.skills.filter(([skill]) => progress.standing(skill).mastered).length;
    byId("skills").querySelector("ul").replaceChildren(...CONTENTS.skills.map(tileOf));
    byId("overall").textContent = say(words.overall, { mastered, skills: CONTENTS.skills.length });
    byId("resume").hidden = !progress.current;
  }

  // The first marking of a kind is slow, so it is done while the student reads.
  function warmUp({ position, number }) {
    const parts = [...form.querySelectorAll(".fields")].map((fields) => [fields.dataset.part, "0.123"]);
    source.mark(position, number, Object.fromEntries(parts)).catch(fail);
  }

  async function show() {
    const current = location.hash !== "#skills" && progress.current;
    if (current) {
      await working.show().catch(fail);
      byId("exercise").querySelector("h2").textContent = nameOf(current.skill);
      showLevel(byId("level"), current.skill);
      warmUp(current);
    } else {
      showSkills();
    }
    byId("exercise").hidden = !current;
    byId("skills").hidden = Boolean(current);
  }

  async function moveOn() {
    await show();
    scrollTo(0, 0);
    (byId("exercise").hidden ? byId("weakest") : byId("exercise").querySelector("h2")).focus();
  }

  function openExercise() {
    if (location.hash === "#question") return moveOn();
    if (!location.hash) history.replaceState(null, "", "#skills"); // so that Back returns to the skills
    location.hash = "question";
  }

  // Each action waits for those before it, so no answer is lost by moving on while the marker is still starting.
  function inTurn(action) {
    const slow = setTimeout(() => (byId("waiting").textContent = words.starting), 300);
    turn = turn.then(action).catch(fail).then(() => {
      clearTimeout(slow);
      byId("waiting").textContent = "";
      save();
    });
  }

  function begin(chooseSkill, led) {
    progress.leave();
    progress.begin(chooseSkill(), led);
    openExercise();
  }

  function enter(chooseSkill, led) {
    if (progress.isUnfinished(chooseSkill())) openExercise();
    else inTurn(() => begin(chooseSkill, led));
  }

  async function check(byButton) {
    await working.check();
    if (byButton) form.querySelector(".result:not(.correct, .blank)")?.scrollIntoView({ block: "nearest" });
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const byButton = event.submitter === document.activeElement;
    inTurn(() => check(byButton));
  };
  form.oninput = () => {
    working.noteTyping();
    save();
  };
  form.onclick = ({ target }) => {
    if (target.matches("[data-do]")) inTurn(() => working.help(target));
  };
  byId("next").onclick = () => {
    const { skill, led } = progress.current;
    inTurn(() => begin(led ? progress.weakest : () => skill, led));
  };
  byId("weakest").onclick = () => enter(progress.weakest, true);
  byId("resume").onclick = openExercise;
  byId("forget").onclick = () => {
    if (!confirm(words.forget)) return;
    progress.forget();
    save();
    show();
  };
  addEventListener("hashchange", moveOn);
  progress.onChangeElsewhere(show);
  source.ready.catch(fail);
  byId("unopened")?.remove();
  show();
})();
