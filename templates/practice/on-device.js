// Keeps a student's progress in this browser. `save` throws if the browser will not.
/* exported onDevice */
function onDevice(id) {
  const key = `chainmark practice ${id}`;
  return {
    load: () => JSON.parse(localStorage.getItem(key)),
    save: (state) => localStorage.setItem(key, JSON.stringify(state)),
    onChangeElsewhere: (then) => addEventListener("storage", (event) => event.key === key && then()),
  };
}
