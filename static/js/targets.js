// Shows each chance on a sheet with the difficulty and the ticks that its roll would be sent with.
"use strict";

(() => {
  const amount = (id) => Number(document.getElementById(id)?.value) || 0;

  function showChances() {
    for (const chance of document.querySelectorAll("[data-target]")) {
      const form = chance.closest("form");
      let target = Number(chance.dataset.target);
      if (form.getAttribute("hx-include") === "#roll-with") target += amount("difficulty") + amount("modifier");
      for (const tick of form.querySelectorAll("[data-amount]:checked")) {
        if (tick.dataset.tests.split(" ").includes(chance.dataset.test)) target += Number(tick.dataset.amount);
      }
      chance.textContent = `${Math.max(0, Math.min(100, target))}%`;
    }
  }

  for (const event of ["input", "change", "muster:changed"]) document.addEventListener(event, showChances);
  showChances();
})();
