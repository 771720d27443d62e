// Ticking things, and sifting a list of goods. What can be done with the ticked things is the server's to say.
"use strict";

(() => {
  const form = document.querySelector("[data-picks]");
  if (!form) return;
  const asker = form.querySelector("[data-asks]");
  const bar = document.getElementById("picked");
  const ticked = () => form.querySelectorAll("[name=pick]:checked");

  function ask() {
    if (ticked().length) return htmx.trigger(asker, "ask");
    htmx.trigger(asker, "htmx:abort");
    bar.replaceChildren();
  }

  function unpick() {
    for (const tick of ticked()) tick.checked = false;
    ask();
  }

  form.addEventListener("input", ({ target: { name } }) => {
    if (name === "pick" || (name === "count" && "counts" in asker.dataset)) ask();
  });
  form.addEventListener("click", ({ target }) => target.closest("[data-unpicks]") && unpick());
  // The page's own update may take the pressed button away before its answer comes, so the request is what is watched.
  form.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const sent = [...ticked()];
    xhr.addEventListener("load", () => {
      if (requestConfig.verb !== "post" || xhr.status !== 200) return;
      for (const tick of sent) tick.checked = false;
      ask();
    });
  });
  document.addEventListener("muster:updated", () => form.querySelector(".htmx-request") || ask());
})();

(() => {
  const sieve = document.getElementById("sieve");
  if (!sieve) return;
  const list = document.querySelector("[data-sifted]");
  // As the server folds the rows' words.
  const folded = (text) => text.toLowerCase().replaceAll("ё", "е").replaceAll("’", "'");
  const opened = new Set();

  function sift() {
    const words = folded(sieve.value).split(/\s+/).filter(Boolean);
    for (const section of list.children) {
      const rows = [...section.querySelectorAll("[data-words]")];
      for (const row of rows) row.hidden = !words.every((word) => row.dataset.words.includes(word));
      section.hidden = rows.every((row) => row.hidden);
      if (words.length && !section.open) opened.add(section);
      if (words.length) section.open = true;
      else if (opened.delete(section)) section.open = false;
    }
    document.getElementById("nothing-found").hidden = !words.length || [...list.children].some((each) => !each.hidden);
  }

  sieve.addEventListener("input", sift);
  list.addEventListener("muster:changed", sift);
  sift();

  const linked = document.getElementById(location.hash.slice(1));
  if (linked?.matches("[data-words]")) {
    linked.closest("details").open = true;
    linked.scrollIntoView({ block: "center" });
  }
})();
