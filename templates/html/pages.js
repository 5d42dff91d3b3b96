// Give each step of a solution after the first a chunk of its own, so that a page can end between any two.
function splitSolution(solution) {
  const chunks = [...solution.children].slice(1).map((step) => {
    const chunk = document.createElement("div");
    chunk.className = "chunk";
    chunk.innerHTML = '<div class="part continued"><div class="solution"></div></div>';
    chunk.querySelector(".solution").append(step);
    return chunk;
  });
  solution.closest(".chunk").after(...chunks);
}

// Move what follows the middle of an element into a copy of it, going down to the items of a list if need be.
function secondHalf(element) {
  const children = [...element.children].filter((child) => !child.matches(".number, .letter, .marks, details"));
  if (!children.length || !element.matches(".chunk, .question, .part, ul:not(.points)")) return null;
  const moved = children.length > 1 ? children.slice(children.length >> 1) : [secondHalf(children[0])];
  if (!moved[0]) return null;
  const copy = element.cloneNode();
  copy.append(...moved);
  return copy;
}

// Shrinking what is longer than a page would undo large print.
function splitToFit(chunk, room) {
  const rest = chunk.offsetHeight > room && secondHalf(chunk);
  if (!rest) return;
  chunk.after(rest);
  splitToFit(chunk, room);
  splitToFit(rest, room);
}

function shrinkMaths(paragraph) {
  for (const maths of paragraph.querySelectorAll("math")) {
    const share = (0.9 * paragraph.clientWidth) / maths.getBoundingClientRect().width;
    if (share < 1) maths.style.fontSize = `${100 * share}%`;
  }
}

// The first part on a page gets its question's number, unless the question starts there.
function carryNumber(page) {
  const first = page.querySelector(".number, .letter");
  const number = first?.matches(".letter") && first.closest(".chunk").dataset.question;
  if (number) first.before(Object.assign(document.createElement("span"), { className: "number carried", textContent: `${number}.` }));
}

// Browsers neither repeat a heading on every page nor add a blank back to a sheet, so the pages are made up here.
addEventListener("beforeprint", () => {
  document.body.classList.add("paged");
  document.querySelectorAll(".chunk .solution:not(details *)").forEach(splitSolution);
  for (const display of [...document.querySelectorAll(".display")].filter((d) => d.scrollWidth > d.clientWidth + 1)) {
    display.style.fontSize = `${(97 * display.clientWidth) / display.scrollWidth}%`;
  }
  document.querySelectorAll(".large p").forEach(shrinkMaths);
  const pageHeight = (Number(document.body.dataset.heightMm) * 96) / 25.4;
  for (const sheet of document.querySelectorAll(".sheet.large")) {
    const [running, title, ...chunks] = sheet.children;
    const room = pageHeight - running.offsetHeight;
    chunks.forEach((chunk, index) => splitToFit(chunk, index ? room : Math.max(room / 2, room - title.offsetHeight)));
  }
  const sheets = [...document.querySelectorAll(".sheet")].map((sheet) => {
    const [running, ...chunks] = sheet.children;
    return { sheet, running, room: pageHeight - running.offsetHeight, chunks, heights: chunks.map((c) => c.offsetHeight) };
  });
  for (const { sheet, running, room, chunks, heights } of sheets) {
    const pages = [];
    const newPage = () => {
      const page = document.createElement("div");
      page.className = "page";
      page.append(running.cloneNode(true));
      pages.push(page);
      page.firstChild.lastChild.append(` · ${message("Page {number}").replace("{number}", pages.length)}`);
      return page;
    };
    let used = Infinity;
    chunks.forEach((chunk, index) => {
      const height = Math.min(heights[index], room);
      if (used + height > room) {
        newPage();
        used = 0;
      }
      if (heights[index] > room) chunk.style.zoom = room / heights[index];
      pages.at(-1).append(chunk);
      used += height;
    });
    pages.forEach(carryNumber);
    if (pages.length % 2 && sheets.length > 1) {
      newPage().append(Object.assign(document.createElement("p"), { className: "unused", textContent: message("This page is blank.") }));
    }
    sheet.replaceChildren(...pages);
  }
}, { once: true });
