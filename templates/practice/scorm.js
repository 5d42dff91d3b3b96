// Keeps a student's progress in an LMS, by SCORM 1.2. Nothing is left on the device, which others may share.
/* exported inLms */
function inLms() {
  const LONGEST = 4096;
  const COMMIT_PAUSE = 1500;

  function apiAbove(start) {
    for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
      try {
        if (frame.API) return frame.API;
      } catch {
        // That frame is another site's.
      }
    }
    return null;
  }

  const api = apiAbove(window) ?? apiAbove(window.top.opener);
  if (!api || String(api.LMSInitialize("")) !== "true") return null;
  let timer;
  let finished = false;

  // An LMS may count the limit in bytes. If the exercise does not fit, its answers go before any progress does.
  function fitted(state) {
    const ascii = (value) => JSON.stringify(value).replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
    const unchecked = state.current && { ...state.current, checked: {}, results: {} };
    const short = unchecked && { ...unchecked, entries: unchecked.entries.map((entry) => (entry.length > 80 ? "" : entry)) };
    const texts = [state.current, unchecked, short, null].map((current) => ascii({ ...state, current }));
    return texts.find((text) => text.length <= LONGEST) ?? texts.at(-1);
  }

  function set(name, value) {
    if (String(api.LMSSetValue(name, String(value))) !== "true") throw new Error(`The LMS refused ${name}.`);
  }

  function save(state) {
    set("cmi.suspend_data", fitted(state));
    set("cmi.core.exit", "suspend");
    set("cmi.core.lesson_status", state.best === 100 ? "completed" : "incomplete");
    set("cmi.core.score.min", 0);
    set("cmi.core.score.max", 100);
    set("cmi.core.score.raw", state.best);
    clearTimeout(timer);
    timer = setTimeout(() => api.LMSCommit(""), COMMIT_PAUSE);
  }

  addEventListener("pagehide", () => {
    if (finished) return;
    finished = true;
    clearTimeout(timer);
    api.LMSSetValue("cmi.core.exit", "suspend");
    api.LMSCommit("");
    api.LMSFinish("");
  });
  return { load: () => JSON.parse(api.LMSGetValue("cmi.suspend_data") || "null"), save, onChangeElsewhere() {} };
}
