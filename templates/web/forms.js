// What every page shares: sending a form, and showing its progress and its errors.
export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const OFFLINE = "Chainmark is not answering. Check that it is still running, then try again.";
export const asSentence = (error) => error.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());

// Forms are sent without leaving the page, so an error never loses what was typed.
function showError(form, { error, field }) {
  const place = one(`[data-error="${field}"]`, form) ?? one('[data-error=""]', form);
  place.textContent = asSentence(error);
  // This form is sent while the user goes on typing, so the page must not move.
  if (!form.matches("#explore")) place.scrollIntoView({ block: "center" });
}

// A pile of photos takes a moment to arrive, before there is any job to follow.
function showSending(form, sending) {
  const working = one(".working", form);
  working.hidden = !sending;
  one("span", working).textContent = "Opening the files…";
  one("progress", working).removeAttribute("value");
}

async function follow(form, address) {
  const working = one(".working", form);
  working.hidden = false;
  try {
    for (;;) {
      const job = await (await fetch(address)).json();
      if (job.finished) return job;
      one("span", working).textContent = `${job.doing}…`;
      if (job.fraction === null) one("progress", working).removeAttribute("value");
      else one("progress", working).value = job.fraction;
      await pause(120);
    }
  } finally {
    working.hidden = true;
  }
}

async function saveFile(response) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split(/filename\*?=(?:UTF-8'')?/).pop().replaceAll('"', ""));
  link.click();
}

export async function send(form, address, body) {
  let reply;
  const sendsFiles = one('[name="answers"]', form)?.files.length;
  if (sendsFiles) showSending(form, true);
  try {
    const response = await fetch(address, { method: "POST", body });
    if (response.headers.has("Content-Disposition")) await saveFile(response);
    reply = response.headers.has("Content-Disposition") ? {} : await response.json();
    if (reply.job) reply = await follow(form, reply.job);
  } catch {
    reply = { error: OFFLINE };
  }
  if (sendsFiles) showSending(form, false);
  all(".error", form).forEach((place) => (place.textContent = ""));
  if (reply.error) showError(form, reply);
  return reply.error ? null : reply;
}

// A form with the class "own" is sent by its page's script. The rest go on to the page that the reply names.
addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.classList.contains("own") || form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const reply = await send(form, address, new FormData(form, event.submitter));
  form.ariaBusy = "false";
  if (reply?.next) location.assign(reply.next);
});
