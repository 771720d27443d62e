// Any page with a log: shows a person the links that edit their own prose, and keeps the whisper's ticks together.
"use strict";

(() => {
  function showOwn() {
    const own = `.log .entry[data-author="${document.body.dataset.person}"] .edit`;
    for (const link of document.querySelector("#dice-box") ? document.querySelectorAll(own) : []) link.hidden = false;
  }

  // Before drafts.js hears of it, so that the draft is kept with the ticks as they end up.
  document.addEventListener(
    "input",
    ({ target }) => {
      if (!target.matches("#dice-box :is([name=whisper], [name=secret])")) return;
      const { whisper, secret } = target.form.elements;
      if (target.checked && whisper && secret) (target === whisper ? secret : whisper).checked = false;
      if (!whisper?.checked) for (const tick of target.form.querySelectorAll("[name=to]")) tick.checked = false;
    },
    true,
  );
  document.addEventListener("muster:changed", ({ target }) => target.closest(".log") && showOwn());
  showOwn();
})();
