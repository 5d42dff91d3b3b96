import { all, one, send } from "./forms.js";

function afterDecision(form, { saved }) {
  one(".saved", form).textContent = saved;
  const forms = all(".decision");
  const next = forms[forms.indexOf(form) + 1];
  const target = next ? next.elements.earned : (one("#onward") ?? one("#back"));
  target.focus();
  target.select?.();
  (next ?? target).scrollIntoView({ block: "nearest" });
}

for (const form of all(".decision")) {
  form.onsubmit = async (event) => {
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    const reply = await send(form, form.getAttribute("action"), new FormData(form, event.submitter));
    form.ariaBusy = "false";
    if (reply) afterDecision(form, reply);
  };
}
