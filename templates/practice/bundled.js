// Exercises from the page itself, and marks from the Python grader in a worker.
/* exported source */
const source = (() => {
  const questions = new Map();

  function unpacked(element) {
    const text = element.textContent;
    const bytes = Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  }

  async function exercise(position, number) {
    if (!questions.has(position)) questions.set(position, unpacked(document.getElementById(`question-${position}`)).json());
    const { question, solutions, marking } = await questions.get(position);
    return { question: question[number], solutions: solutions.map((part) => part[number]), marking: marking[number] };
  }

  function ask(worker, request, transferred = []) {
    return new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
      worker.onerror = () => reject(new Error("The worker stopped."));
      worker.postMessage(request, [port2, ...transferred]);
    });
  }

  async function start() {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    const elements = [...document.querySelectorAll("[data-file]")];
    const entries = await Promise.all(elements.map(async (each) => [each.dataset.file, await unpacked(each).arrayBuffer()]));
    elements.forEach((each) => each.remove());
    const files = Object.fromEntries(entries);
    // A page that is opened from disk may start a module worker from a data address, but not from a blob.
    const script = encodeURIComponent(new TextDecoder().decode(files["worker.js"]));
    const worker = new Worker(`data:text/javascript,${script}`, { type: "module" });
    await ask(worker, { files, language: document.documentElement.lang }, Object.values(files));
    return worker;
  }

  const ready = start();

  async function mark(position, number, answers) {
    const { marking } = await exercise(position, number);
    return JSON.parse(await ask(await ready, { marking, answers: JSON.stringify(answers) }));
  }

  return { ready, exercise, mark };
})();
