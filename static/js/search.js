// Opens the campaign's search with its button, / or Ctrl-K, and steps through what it finds.
"use strict";

(() => {
  const dialog = document.getElementById("search");
  if (!dialog) return;
  const form = dialog.querySelector("[role=search]");
  const results = () => [...dialog.querySelectorAll(".results :is(a, button)")];
  // Enter may come before the results of the last letter do.
  let [shownFor, entered] = [null, false];

  function open(event) {
    event.preventDefault();
    if (!dialog.open) dialog.showModal();
    form.q.focus();
    form.q.select();
    htmx.trigger(form, "search-now");
  }

  document.getElementById("open-search").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    const { key, code, ctrlKey, metaKey, target } = event;
    // By the key's place too, for a Russian layout.
    if (ctrlKey || metaKey ? code === "KeyK" : (key === "/" || (code === "Slash" && key === ".")) && !target.closest("input, textarea, select, dialog")) open(event);
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    entered = shownFor !== form.q.value;
    if (!entered) results()[0]?.click();
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return;
    shownFor = detail.requestConfig.formData.get("q");
    if (entered) form.requestSubmit();
  });
  dialog.addEventListener("keydown", (event) => {
    const [stops, step] = [[form.q, ...results()], { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!step) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  });
  dialog.addEventListener("click", ({ target }) => target.closest("a") && dialog.close());
})();
