import { all, one } from "./forms.js";

for (const zone of all(".drop")) {
  zone.ondragover = (event) => (event.preventDefault(), zone.classList.add("over"));
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    one("input", zone).files = event.dataTransfer.files;
    zone.closest("form").requestSubmit();
  };
}
