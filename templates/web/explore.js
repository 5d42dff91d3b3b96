import { one, send } from "./forms.js";

// Requests go one at a time, so the last thing typed is the last thing shown.
let exploring = Promise.resolve();
function explore(form) {
  exploring = exploring.then(async () => {
    const reply = await send(form, form.action, new FormData(form));
    one("#explored").classList.toggle("stale", !reply);
    if (reply) one("#explored").innerHTML = reply.html;
  });
}

let timer;
one("#explore").oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(() => explore(one("#explore")), 300);
};
one("#explore").onsubmit = (event) => explore(event.target);
