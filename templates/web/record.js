// The chosen assignments go in the address, so that a record can be bookmarked.
document.querySelector("form")?.addEventListener("submit", ({ target, submitter }) => {
  location.search = new URLSearchParams(new FormData(target, submitter));
});
