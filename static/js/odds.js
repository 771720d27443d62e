// Asks for the chart while it is open: when another choice is picked, and when the panel is renewed.
"use strict";

(() => {
  function draw() {
    const fold = document.getElementById("odds");
    if (!fold?.open) return;
    const menu = document.getElementById("charted");
    if (menu.selectedIndex < 0) menu.selectedIndex = 0;
    htmx.trigger(fold, "chart");
  }

  let opening = false;
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (target.id !== "odds") return;
      opening = true;
      draw();
    },
    true,
  );
  // The panel takes any other answer for a command's, and folds its lists away.
  document.addEventListener("htmx:afterRequest", (event) => event.target.id === "odds" && event.stopPropagation(), true);
  document.addEventListener("change", ({ target }) => ["chart", "blow_on"].includes(target.name) && draw());
  document.addEventListener("muster:changed", ({ target }) => {
    if (target.id === "choices") draw();
    if (target.id === "chart" && opening) target.parentNode.scrollIntoView({ block: "nearest" });
    if (target.id === "chart") opening = false;
  });
})();
