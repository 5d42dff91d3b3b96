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

// Browsers neither repeat a heading on every page nor add a blank back to a sheet, so the pages are made up here.
addEventListener("beforeprint", () => {
  document.body.classList.add("paged");
  document.querySelectorAll(".chunk .solution").forEach(splitSolution);
  for (const display of [...document.querySelectorAll(".display")].filter((d) => d.scrollWidth > d.clientWidth + 1)) {
    display.style.fontSize = `${(97 * display.clientWidth) / display.scrollWidth}%`;
  }
  const pageHeight = (Number(document.body.dataset.heightMm) * 96) / 25.4;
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
    if (pages.length % 2 && sheets.length > 1) {
      newPage().append(Object.assign(document.createElement("p"), { className: "unused", textContent: message("This page is blank.") }));
    }
    sheet.replaceChildren(...pages);
  }
}, { once: true });
