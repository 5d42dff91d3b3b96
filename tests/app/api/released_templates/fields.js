// Turns the fields of one part into the text that the marker reads.
function answerText(fields) {
  const grids = [...fields.querySelectorAll(".boxes")];
  if (grids.length) {
    if (![...fields.querySelectorAll("input")].some((input) => input.value.trim())) return "";
    return grids.map((grid) => {
      const rows = [...grid.rows].map((row) => [...row.querySelectorAll("input")].map((input) => input.value.trim() || "_"));
      const text = rows.filter((row) => row.length).map((row) => row.join("\t")).join("\n");
      return grid.dataset.name ? `${grid.dataset.name} = ${text}` : text;
    }).join("\n");
  }
  const lines = fields.querySelector("textarea");
  return lines ? lines.value.trim() : [...fields.querySelectorAll(":checked")].map((input) => input.value).join("; ");
}
