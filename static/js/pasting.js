// Leads from a problem to its line in the pasted text, and from the text to its preview.
"use strict";

(() => {
  const text = document.getElementById("pasted");

  document.addEventListener("click", ({ target }) => {
    const number = Number(target.closest("[data-line]")?.dataset.line);
    if (!number) return;
    const lines = text.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    // A browser scrolls to the caret when a field gains focus, but not to a selection.
    text.setSelectionRange(start, start);
    text.focus();
    text.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  });

  document.addEventListener("muster:answered", ({ detail: { ok } }) => {
    const preview = document.getElementById("preview");
    if (!ok) return;
    preview.focus({ preventScroll: true });
    if (preview.offsetTop > text.offsetTop) preview.scrollIntoView();
  });
})();
