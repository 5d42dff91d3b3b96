// Runs the answer page. A teacher's own copy of answer-page.html.j2 loads only this script and fields.js, and may be
// older than both. So this file holds all that it needs, and adds its own controls to the page.

// Each message is replaced by its translation as the page is written.
const WORDS = {
  version: message("Version {number} ({code})"),
  checkSheet: message("If you have a printed sheet, check that it says {code} at the top."),
  secret: message("Your secret word"),
  secretHint: message("Make up a word that others will not guess, and remember it. It keeps your answers from anyone else who uses this device. If you have started already, type the same word again."),
  start: message("Start"),
  needName: message("Type your name first."),
  needChoice: message("Choose from the list first."),
  needSecret: message("Type a secret word of at least {count} characters."),
  isYours: message("This browser has answers that were saved under the name {name}. Are they yours?"),
  isNamelessYours: message("This browser has answers that were saved without a name. Are they yours?"),
  yours: message("Yes, they are mine"),
  notYours: message("No, they are not mine"),
  otherSecret: message("The answers saved under this name have a different secret word. If you start with empty boxes, those answers stay locked."),
  tryAgain: message("Try another word"),
  startEmpty: message("Start with empty boxes"),
  nameChanged: message("The name has changed, so the answers are locked. If you only corrected your own name, type your secret word to carry on."),
  progress: message("You have answered {answered} of {parts} parts."),
  saved: message("Your work is saved in this browser as you type."),
  cannotSave: message("This browser cannot save your work, so hand in before you close or reload the page."),
  downloading: message("Look for {file} in your downloads, and send it to your teacher. If it is not there, send the whole code below instead."),
  copied: message("The code is copied. Paste all of it where your teacher asked for it."),
  notCopied: message("This page could not copy the code. Copy all of it from the box below, and paste it where your teacher asked for it."),
  finishHint: message("Finish when you have sent your answers, or before you leave this device. Finishing does not send them. It locks them, and takes a copied code off the clipboard."),
  finish: message("Finish and lock my answers"),
  finished: message("Your answers are locked. Your name and secret word open them again in this browser."),
  finishedUnsaved: message("Your answers are locked. This browser cannot save them, so your name and secret word open them only until this page is closed or reloaded."),
  deleteFile: message("If others use this device, delete {file} from its downloads once you have sent it."),
};
const say = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// Storage. Each box is an item of its own, so that one tab never writes over what was typed in another.

const PREFIX = `chainmark-locked ${DATA.assignment} `;
const SHORTEST_SECRET = 4;
const unsaved = new Map(); // what the browser would not store
const fold = (text) => text.normalize("NFKC").toUpperCase().toLowerCase().replace(/\s/g, "");
const utf8 = (text) => new TextEncoder().encode(text);
const base64 = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
const bytesOf = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const random = () => crypto.getRandomValues(new Uint8Array(12));

function tryStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

function store(storage, key, text) {
  storage.setItem(key, text);
  return true;
}

// A page served over plain http has no cipher. Answers then stay in memory, and are never stored unlocked.
const storageWorks = Boolean(crypto.subtle && tryStorage((storage) => store(storage, PREFIX, "")));
const read = (key) => JSON.parse(unsaved.get(key) ?? tryStorage((storage) => storage.getItem(key)));

function write(key, value) {
  unsaved.set(key, JSON.stringify(value));
  if (!crypto.subtle) return;
  for (const [waiting, text] of unsaved) {
    if (tryStorage((storage) => store(storage, waiting, text))) unsaved.delete(waiting);
  }
}

function keysUnder(prefix) {
  const keys = new Set([...unsaved.keys(), ...(tryStorage(Object.keys) ?? [])]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

async function cipherFor(secret) {
  if (!crypto.subtle) return secret;
  const word = await crypto.subtle.importKey("raw", utf8(secret), "PBKDF2", false, ["deriveKey"]);
  const stretching = { name: "PBKDF2", hash: "SHA-256", salt: utf8(DATA.assignment), iterations: 200000 };
  return crypto.subtle.deriveKey(stretching, word, { name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]);
}

async function lock(cipher, value) {
  if (!crypto.subtle) return [cipher, value];
  const iv = random();
  const padded = JSON.stringify(value).padEnd(96); // or its length would show which choice was made
  return [base64(iv), base64(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, cipher, utf8(padded)))];
}

// Returns null if the value was locked with another secret word.
async function unlock(cipher, [first, second]) {
  if (!crypto.subtle) return first === cipher ? second : null;
  try {
    const plain = await crypto.subtle.decrypt({ name: "AES-GCM", iv: bytesOf(first) }, cipher, bytesOf(second));
    return JSON.parse(new TextDecoder().decode(plain));
  } catch {
    return null;
  }
}

const owners = () => keysUnder(`${PREFIX}owner `).map(read);
const boxesOf = (owner) => `${PREFIX}box ${owner.id} `;
const finishOf = (owner) => `${PREFIX}finish ${owner.id}`;
const hasWork = (owner) => keysUnder(boxesOf(owner)).length > 0;
const writeOwner = (owner) => write(`${PREFIX}owner ${owner.id}`, owner);

// The sheet on the screen.

const byId = (id) => document.getElementById(id);
const named = DATA.students.length > 0;
const choices = named ? DATA.students : DATA.sheets.map(([code], index) => [say(WORDS.version, { number: index + 1, code }), index]);
const sheetOf = (choice) => DATA.sheets[choices[choice][1]];
const sheet = () => sheetOf(byId("who").value);
const inputsIn = (root) => [...root.querySelectorAll("input, textarea")];
const property = (input) => (input.type === "radio" || input.type === "checkbox" ? "checked" : "value");
const contents = (inputs) => inputs.map((input) => input[property(input)]);
const sameName = (first, second) => (named ? first === second : fold(first) === fold(second));

function studentName() {
  if (named) return choices[byId("who").value]?.[0] ?? "";
  return byId("name").value.trim();
}

function questionsOf(choice) {
  const questions = document.createDocumentFragment();
  const [, variants, set] = sheetOf(choice);
  questions.append(...set.map((q) => byId(`q${q}-${variants[q]}`).content.cloneNode(true)));
  return questions;
}

// Returns the name and the inputs of each box. The ticks of one part count as one box.
function boxesIn(root, choice) {
  return [...root.querySelectorAll(".fields")].flatMap((part) => {
    const inputs = inputsIn(part);
    const ticked = inputs.some((input) => property(input) === "checked");
    const groups = ticked ? [inputs] : inputs.map((input) => [input]);
    return groups.map((group, index) => [`${sheetOf(choice)[0]} ${part.dataset.part} ${index}`, group]);
  });
}

function fill(inputs, values) {
  inputs.forEach((input, index) => {
    const value = values[index] ?? "";
    if (input[property(input)] !== value) input[property(input)] = value;
  });
}

function answers() {
  const parts = [...byId("questions").querySelectorAll(".fields")].filter((part) => inputsIn(part).length);
  return Object.fromEntries(parts.map((part) => [part.dataset.part, answerText(part)]));
}

// One student's turn at the page, from Start to Finish.

let turn = null;
let attempt = 0; // counts changes of student, so that a slow Start cannot open the page for the wrong one
let lastJob = Promise.resolve();

function inOrder(job) {
  lastJob = lastJob.then(job).catch(console.error);
  return lastJob;
}

function showProgress() {
  const given = Object.values(answers());
  const count = say(WORDS.progress, { answered: given.filter(Boolean).length, parts: given.length });
  byId("progress").textContent = `${count} ${unsaved.size ? WORDS.cannotSave : WORDS.saved}`;
  byId("storage").hidden = storageWorks && !unsaved.size;
}

function withdrawCode() {
  byId("code").value = "";
  byId("code-box").hidden = true;
  byId("done").textContent = "";
}

function saveBox(own, box, values) {
  own.typing.set(box, values);
  return inOrder(async () => {
    write(boxesOf(own.owner) + box, await lock(own.cipher, values));
    if (own.typing.get(box) === values) own.typing.delete(box);
    showProgress();
  });
}

// Shows what is stored, which another tab may have changed.
async function refresh() {
  const own = turn;
  if (!own) return;
  if (read(finishOf(own.owner)) !== own.lastFinish) return endTurn(WORDS.finished);
  const before = JSON.stringify(answers());
  for (const [box, inputs] of own.boxes) {
    const locked = read(boxesOf(own.owner) + box);
    const values = locked && (await unlock(own.cipher, locked));
    if (values && !own.typing.has(box)) fill(inputs, values);
  }
  if (JSON.stringify(answers()) !== before) withdrawCode();
  showProgress();
}

function showControls() {
  const open = Boolean(turn?.ready) && byId("who").value !== "" && sameName(turn.owner.name, studentName());
  byId("work").hidden = !open;
  byId("gate").hidden = open;
  byId("check").textContent = byId("who").value === "" ? "" : say(WORDS.checkSheet, { code: sheet()[0] });
}

async function showSheet() {
  const own = turn;
  own.ready = false;
  withdrawCode();
  showControls();
  byId("questions").replaceChildren(questionsOf(byId("who").value));
  own.boxes = boxesIn(byId("questions"), byId("who").value);
  await inOrder(refresh);
  own.ready = true;
  showControls();
}

function tell(message) {
  attempt++;
  byId("notice").textContent = message;
  byId("replies").replaceChildren();
  byId("start").hidden = false;
}

function endTurn(message) {
  turn = null;
  byId("questions").replaceChildren();
  withdrawCode();
  tell(message);
  showControls();
}

function endTurnInEveryTab(message) {
  if (turn) write(finishOf(turn.owner), base64(random()));
  endTurn(message);
}

function forgetStudent() {
  byId("who").value = !named && choices.length === 1 ? "0" : "";
  if (!named) byId("name").value = "";
  forgetSecret();
}

function finish() {
  const sentences = [unsaved.size ? WORDS.finishedUnsaved : WORDS.finished];
  if (turn.file) sentences.push(say(WORDS.deleteFile, { file: turn.file }));
  if (turn.copied) navigator.clipboard?.writeText("").catch(console.error);
  forgetStudent();
  endTurnInEveryTab(sentences.join(" "));
  byId("notice").focus();
}

// Starting: finding whose answers a name and a secret word open.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Not a password field, which a browser would offer to remember for the next student.
function secretField() {
  const field = element("input", { id: "secret", autocomplete: "off", autocapitalize: "off", spellcheck: false, maxLength: 100 });
  field.setAttribute("aria-describedby", "secret-hint");
  field.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) start();
  };
  return field;
}

// Undo and Redo would bring the word back into a field that was merely emptied.
function forgetSecret() {
  byId("secret").replaceWith(secretField());
}

// Resolves to whether the second reply was chosen. Previews block the browser's own dialogs.
function ask(question, safeReply, otherReply) {
  return new Promise((resolve) => {
    const replies = [safeReply, otherReply].map((reply) => element("button", { onclick: () => resolve(reply === otherReply) }, reply));
    byId("notice").textContent = question;
    byId("start").hidden = true;
    byId("replies").replaceChildren(...replies);
    replies[0].focus();
  });
}

function claims(name) {
  return ask(name ? say(WORDS.isYours, { name }) : WORDS.isNamelessYours, WORDS.notYours, WORDS.yours);
}

// Whether one name could be a correction of the other: a third of the shorter's pairs of letters are in both.
function alike(...names) {
  const [first, second] = names.map((name) => new Set([...fold(name), " "].map((letter, at, all) => (all[at - 1] ?? " ") + letter)));
  return 3 * [...first].filter((pair) => second.has(pair)).length >= Math.min(first.size, second.size);
}

// Returns null if the student would rather try another word.
async function findOwner(name, cipher) {
  const opened = [];
  for (const owner of owners()) {
    if (await unlock(cipher, owner.proof)) opened.push(owner);
  }
  const own = opened.filter((owner) => sameName(owner.name, name));
  if (own.some(hasWork)) return own.find(hasWork);
  for (const owner of opened.filter(hasWork)) {
    if (!named && alike(owner.name, name) && (await claims(owner.name))) return owner;
  }
  if (owners().some((owner) => sameName(owner.name, name) && hasWork(owner))) {
    if (!(await ask(WORDS.otherSecret, WORDS.tryAgain, WORDS.startEmpty))) return null;
  }
  return own[0] ?? { id: base64(random()), proof: await lock(cipher, true) };
}

// Version 1.0 stored each sheet unlocked, under every spelling that its name had had, even the empty one.
function unlockedSheets() {
  const prefix = `chainmark ${DATA.assignment} `;
  const sheets = keysUnder(prefix).map((key) => {
    const [choice, ...name] = key.slice(prefix.length).split(" ");
    return { key, choice, name: name.join(" "), values: read(key) };
  });
  return sheets.filter((each) => choices[each.choice] && each.values.some(Boolean));
}

// The sheet with the very same spelling comes last, so that its answers prevail.
function unlockedSheetsOf(name) {
  const sheets = unlockedSheets();
  if (sheets.every((each) => !each.name)) return sheets;
  const own = sheets.filter((each) => sameName(each.name, name));
  return [...own.filter((each) => each.name !== name), ...own.filter((each) => each.name === name)];
}

async function adopt(own, sheets) {
  for (const { choice, values } of sheets) {
    const questions = questionsOf(choice);
    fill(inputsIn(questions), values);
    for (const [box, inputs] of boxesIn(questions, choice)) {
      if (contents(inputs).some(Boolean)) await saveBox(own, box, contents(inputs));
    }
  }
  if (unsaved.size) return;
  const drafts = unlockedSheets().filter((each) => !each.name && sheets.some(({ choice }) => choice === each.choice));
  const copied = drafts.filter((draft) => sheets.some(({ values }) => draft.values.every((value, at) => !value || value === values[at])));
  for (const { key } of [...sheets, ...copied]) localStorage.removeItem(key);
}

async function start() {
  const [name, secret] = [studentName(), fold(byId("secret").value)];
  if (!named && !name) return tell(WORDS.needName);
  if (byId("who").value === "") return tell(WORDS.needChoice);
  if (secret.length < SHORTEST_SECRET) return tell(say(WORDS.needSecret, { count: SHORTEST_SECRET }));
  forgetSecret();
  endTurn("");
  const thisAttempt = attempt;
  const cipher = await cipherFor(secret);
  await lastJob;
  if (attempt !== thisAttempt) return;
  const found = await findOwner(name, cipher);
  const earlier = unlockedSheetsOf(name);
  const claimed = found && earlier.length > 0 && (await claims(earlier[earlier.length - 1].name));
  if (attempt !== thisAttempt) return;
  tell("");
  if (!found) return byId("secret").focus();
  const owner = { ...found, name };
  writeOwner(owner);
  const own = { owner, cipher, boxes: [], typing: new Map(), lastFinish: read(finishOf(owner)) };
  turn = own;
  if (claimed) await adopt(own, earlier);
  if (turn !== own) return;
  await showSheet();
  byId("work").focus({ preventScroll: true });
}

// Handing in.

function crc32(text) {
  let crc = -1;
  for (const character of text) {
    crc ^= character.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

function showCode() {
  const record = { assignment: DATA.assignment, student: studentName(), sheet: sheet()[0], answers: answers() };
  const payload = base64(utf8(JSON.stringify(record))).replaceAll("=", "");
  byId("code").value = `CM1.${payload}.${crc32(payload)}`;
  byId("code-box").hidden = false;
  return byId("code").value;
}

// A page is never told whether its download was blocked, so it promises no file, and shows the code as well.
function download() {
  const href = URL.createObjectURL(new Blob([`${showCode()}\n`], { type: "text/plain" }));
  turn.file = `${studentName().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 60)}-${sheet()[0]}.txt`;
  element("a", { href, download: turn.file }).click();
  byId("done").textContent = say(WORDS.downloading, { file: turn.file });
}

async function copy() {
  const code = showCode();
  byId("code").select();
  turn.copied = true;
  try {
    await navigator.clipboard.writeText(code);
    byId("done").textContent = WORDS.copied;
  } catch {
    byId("done").textContent = WORDS.notCopied;
  }
}

// Setting the page up.

function addControls() {
  const notice = element("p", { id: "notice", tabIndex: -1 });
  notice.setAttribute("role", "status");
  notice.style.fontWeight = "600";
  byId("check").after(
    element("div", { id: "gate" },
      element("label", { className: "stack" }, element("span", {}, WORDS.secret), secretField()),
      element("p", { id: "secret-hint", className: "hint" }, WORDS.secretHint),
      notice,
      element("div", { id: "replies", className: "row" }),
      element("button", { id: "start", className: "primary", onclick: start }, WORDS.start)),
    element("p", { id: "storage", className: "error", hidden: storageWorks }, WORDS.cannotSave));
  byId("work").append(
    element("section", { className: "card" }, element("p", {}, WORDS.finishHint), element("button", { onclick: finish }, WORDS.finish)));
  byId("work").tabIndex = -1;
  byId("work").style.outline = "none";
  byId("code").autocomplete = "off";
  choices.forEach(([label], index) => byId("who").add(new Option(label, index)));
}

function watchName() {
  byId("name").oninput = () => {
    tell(turn ? WORDS.nameChanged : "");
    withdrawCode();
    showControls();
  };
  byId("name").onchange = () => {
    if (turn && !sameName(turn.owner.name, studentName())) endTurnInEveryTab(WORDS.nameChanged);
  };
}

addControls();
if (!named) watchName();
byId("who").onchange = () => {
  if (turn && !named && byId("who").value !== "") return showSheet();
  if (turn) return endTurnInEveryTab("");
  tell("");
  showControls();
};
byId("questions").oninput = (event) => {
  const [box, inputs] = turn.boxes.find(([, group]) => group.includes(event.target));
  withdrawCode();
  saveBox(turn, box, contents(inputs));
};
byId("save").onclick = download;
byId("copy").onclick = copy;
addEventListener("storage", () => inOrder(refresh));
addEventListener("focus", () => inOrder(refresh));
addEventListener("beforeunload", (event) => {
  if (turn?.typing.size || [...unsaved.keys()].some((key) => key.startsWith(`${PREFIX}box `))) event.preventDefault();
});
// Back can bring a page to life again exactly as it was left.
addEventListener("pagehide", () => {
  forgetStudent();
  endTurn("");
});
forgetStudent();
endTurn("");
