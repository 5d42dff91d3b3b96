import { all, one } from "./forms.js";

const hidden = (name) => /^(\.|~\$|__MACOSX)|^(thumbs\.db|desktop\.ini)$/i.test(name);

// Returns a dropped file, or every file inside a dropped folder, named by its place there.
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    // A browser gives a folder's contents a hundred at a time.
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return files;
    for (const each of entries.filter((each) => !hidden(each.name))) files.push(...(await filesIn(each)));
  }
}

// Photos are numbered as they were taken, and a page with no name or no codes goes with the one before it.
function inOrder(files) {
  const chosen = new DataTransfer();
  for (const file of files.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) chosen.items.add(file);
  return chosen.files;
}

async function dropped({ items }) {
  // The items can be read only until the first pause.
  const reading = [...items].filter((item) => item.kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
  });
  return inOrder((await Promise.all(reading)).flat());
}

for (const zone of all(".drop")) {
  zone.ondragover = (event) => {
    event.preventDefault();
    zone.classList.add("over");
  };
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = async (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const form = zone.closest("form");
    try {
      one("input", zone).files = await dropped(event.dataTransfer);
    } catch {
      one('[data-error="answers"]', form).textContent = "The browser could not read that. Choose the files instead.";
      return;
    }
    form.requestSubmit();
  };
}

const [answers, folder] = [one('[name="answers"]'), one("#folder")];
answers.onchange = () => {
  answers.files = inOrder([...answers.files]);
  if (answers.files.length) one("button.primary", answers.form).focus();
};
one("#choose-folder").onclick = () => folder.click();
folder.onchange = () => {
  const visible = [...folder.files].filter((file) => !file.webkitRelativePath.split("/").slice(1).some(hidden));
  answers.files = inOrder(visible.map((file) => new File([file], file.webkitRelativePath)));
  folder.value = "";
  answers.form.requestSubmit();
};
