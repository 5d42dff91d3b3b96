const byId = (id) => document.getElementById(id);
const named = DATA.students.length > 0;
const choices = named ? DATA.students : DATA.sheets.map(([code], index) => [`Version ${index + 1} (${code})`, index]);
const inputs = () => [...byId("questions").querySelectorAll("input, textarea")];
const ticks = (input) => input.type === "radio" || input.type === "checkbox";
const sheet = () => DATA.sheets[choices[byId("who").value][1]];
const studentName = () => (named ? choices[byId("who").value][0] : byId("name").value.trim());
const storageKey = () => `chainmark ${DATA.assignment} ${byId("who").value} ${studentName()}`;

function answers() {
  const parts = [...byId("questions").querySelectorAll(".fields")].filter((part) => part.querySelector("input, textarea"));
  return Object.fromEntries(parts.map((part) => [part.dataset.part, answerText(part)]));
}

function save() {
  let where = "Your work is saved in this browser as you type.";
  try {
    localStorage.setItem(storageKey(), JSON.stringify(inputs().map((input) => (ticks(input) ? input.checked : input.value))));
    sessionStorage.setItem(DATA.assignment, JSON.stringify([byId("who").value, studentName()]));
  } catch {
    where = "This browser cannot save your work, so hand in before you close the page.";
  }
  const given = Object.values(answers());
  byId("progress").textContent = `You have answered ${given.filter(Boolean).length} of ${given.length} parts. ${where}`;
  byId("code-box").hidden = true;
  byId("done").textContent = "";
}

function stored(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function restore() {
  const saved = stored("localStorage", storageKey());
  if (saved) inputs().forEach((input, index) => (input[ticks(input) ? "checked" : "value"] = saved[index] ?? ""));
  save();
}

function open() {
  byId("work").hidden = byId("who").value === "";
  if (byId("work").hidden) return;
  const [code, variants] = sheet();
  byId("check").textContent = `If you have a printed sheet, check that it says ${code} at the top.`;
  byId("questions").replaceChildren(...variants.map((variant, q) => byId(`q${q}-${variant}`).content.cloneNode(true)));
  restore();
}

function crc32(text) {
  let crc = -1;
  for (const character of text) {
    crc ^= character.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

function handInCode() {
  if (!studentName()) {
    byId("check").textContent = "Type your name before you hand in.";
    byId("name").focus();
    return null;
  }
  const record = { assignment: DATA.assignment, student: studentName(), sheet: sheet()[0], answers: answers() };
  const bytes = new TextEncoder().encode(JSON.stringify(record));
  const payload = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("=", "");
  return `CM1.${payload}.${crc32(payload)}`;
}

byId("save").onclick = () => {
  const code = handInCode();
  if (!code) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([`${code}\n`], { type: "text/plain" }));
  link.download = `${studentName().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 60)}-${sheet()[0]}.txt`;
  link.click();
  byId("done").textContent = `Saved as ${link.download}. Send that file to your teacher.`;
};

byId("copy").onclick = async () => {
  const code = handInCode();
  if (!code) return;
  byId("code").value = code;
  byId("code-box").hidden = false;
  byId("code").select();
  try {
    await navigator.clipboard.writeText(code);
    byId("done").textContent = "Copied. Paste the whole code where your teacher asked for it.";
  } catch {
    byId("done").textContent = "Copy the whole code below, and paste it where your teacher asked for it.";
  }
};

choices.forEach(([label], index) => byId("who").add(new Option(label, index)));
byId("who").onchange = open;
byId("questions").oninput = save;
if (!named) byId("name").onchange = () => byId("work").hidden || restore();
const [who, typedName] = stored("sessionStorage", DATA.assignment) ?? [choices.length === 1 ? "0" : "", ""];
byId("who").value = who;
if (!named) byId("name").value = typedName;
open();
