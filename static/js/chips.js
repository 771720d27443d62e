// A long list of ticks shows only those that are on, as chips, and those that fit what is typed above it.
"use strict";

(() => {
  const LONG = 12;
  const { folded } = Muster;
  const ticksOf = (field) => [...field.querySelectorAll("div > label > [type=checkbox]")];

  function filter(field) {
    const [sought, all] = [folded(field.querySelector(".chip-finder input").value), field.querySelector(".chip-finder button").ariaPressed === "true"];
    field.classList.toggle("as-chips", !all || !!sought);
    let offered = 0;
    for (const tick of ticksOf(field)) {
      const words = ` ${folded(tick.parentNode.textContent).replace(/[(/-]/g, " ")}`;
      const begins = sought.split(/[\s(/-]+/).every((word) => words.includes(` ${word}`));
      const fits = sought ? begins && !tick.checked && (all || offered++ < LONG) : all;
      // One that has just been cleared by keyboard keeps the focus.
      tick.closest("div").hidden = !(fits || tick.checked || tick.matches(":focus-visible"));
    }
  }

  function prepare(root) {
    for (const field of root.querySelectorAll("fieldset.many:has(> .searchable)")) {
      if (ticksOf(field).length <= LONG) continue;
      if (!field.querySelector(".chip-finder")) {
        const finder = document.getElementById("chip-finder").content.firstElementChild.cloneNode(true);
        const input = finder.querySelector("input");
        input.ariaLabel = `${field.querySelector("legend").textContent}: ${input.placeholder}`;
        field.querySelector(":scope > div").before(finder);
      }
      filter(field);
    }
  }

  const fieldOf = (element) => element.closest("fieldset.many:has(.chip-finder)");
  document.addEventListener("input", ({ target }) => fieldOf(target) && filter(fieldOf(target)));
  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".chip-finder button")) return;
    target.ariaPressed = target.ariaPressed !== "true";
    filter(fieldOf(target));
  });
  // Enter takes the first that fits, and does not send the form.
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key !== "Enter" || !target.matches(".chip-finder input")) return;
    event.preventDefault();
    const first = target.value.trim() && ticksOf(fieldOf(target)).find((tick) => !tick.checked && !tick.closest("div").hidden);
    if (!first) return;
    target.value = "";
    first.click();
  });
  document.addEventListener("muster:changed", ({ target }) => prepare(target));
  prepare(document);
})();
