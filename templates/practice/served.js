// Exercises and marks from the teacher's own Chainmark. bundled.js is the same for a page that stands alone.
/* exported source */
const source = (() => {
  async function ask(position, number, options) {
    const response = await fetch(`/practise/${position}/${number}${location.search}`, options);
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }

  return {
    ready: Promise.resolve(),
    exercise: (position, number) => ask(position, number),
    mark: (position, number, answers) => ask(position, number, { method: "POST", body: new URLSearchParams(answers) }),
  };
})();
