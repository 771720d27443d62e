// Ticking things, and sifting a list of goods. What can be done with the ticked things is the server's to say.
"use strict";

(() => {
  const form = document.querySelector("[data-picks]");
  if (!form) return;
  const asker = form.querySelector("[data-asks]");
  const bar = document.getElementById("picked");
  const ticked = () => form.querySelectorAll("[name=pick]:checked");
  const scroller = () => {
    const column = form.closest(".counter");
    return column && column.scrollHeight > column.clientHeight ? column : window;
  };

  function ask() {
    if (ticked().length) return htmx.trigger(asker, "ask");
    htmx.trigger(asker, "htmx:abort");
    if (lastThing && bar.contains(document.activeElement)) backToList();
    bar.replaceChildren();
  }

  function unpick() {
    for (const tick of ticked()) tick.checked = false;
    ask();
  }

  let justTapped = null;
  form.addEventListener("input", ({ target }) => {
    if (target.name === "pick") justTapped = target.closest("label");
    if (target.name === "pick" || (target.name === "count" && "counts" in asker.dataset)) ask();
  });
  // The bar must not come up over the very thing that it is about.
  bar.addEventListener("muster:changed", () => {
    const covered = justTapped?.getBoundingClientRect().bottom - bar.getBoundingClientRect().top;
    if (bar.children.length && covered > 0) scroller().scrollBy(0, covered + 8);
    justTapped = null;
    if (jumping) bar.querySelector("button:enabled:not([data-unpicks])")?.focus();
    jumping = false;
  });

  // The bar comes after the whole list, so the keyboard has a way straight there, and is brought back afterwards.
  let jumping = false;
  let lastThing = null;
  function backToList() {
    const tick = document.getElementById(lastThing)?.querySelector("[name=pick]");
    (tick ?? form.querySelector("[name=pick]"))?.focus();
  }
  form.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (target.name === "pick") lastThing = target.closest("[id]").id;
    if (key === "Enter" && target.name === "pick") {
      event.preventDefault();
      target.checked = jumping = true;
      ask();
    } else if (key === "Escape") {
      unpick();
    }
  });
  form.addEventListener("pointerdown", () => (lastThing = null));
  // A thing that has moved is a new row, and access.js has left the focus on the list that it was in.
  form.addEventListener("focusin", ({ target }) => lastThing && target.matches("#things [tabindex='-1']") && backToList());
  form.addEventListener("click", ({ target }) => target.closest("[data-unpicks]") && unpick());
  // The pressed button must stay on the page until its answer has come, so the bar is not renewed meanwhile.
  let posts = 0;
  form.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    const sent = [...ticked()];
    posts++;
    xhr.addEventListener("loadend", () => {
      posts--;
      for (const tick of xhr.status === 200 ? sent : []) tick.checked = false;
      ask();
    });
  });
  document.addEventListener("muster:answered", ({ detail }) => detail.ok && !posts && unpick());
  document.addEventListener("muster:updated", () => posts || ask());
})();

(() => {
  const sieve = document.getElementById("sieve");
  if (!sieve) return;
  const list = document.querySelector("[data-sifted]");
  // As the server folds the rows' words.
  const { folded } = Muster;
  const opened = new Set();

  function sift() {
    const words = folded(sieve.value).split(/\s+/).filter(Boolean);
    for (const section of list.children) {
      const rows = [...section.querySelectorAll("[data-words]")];
      for (const row of rows) row.hidden = !words.every((word) => row.dataset.words.includes(word));
      const found = rows.filter((row) => !row.hidden).length;
      section.hidden = !found;
      section.querySelector("summary small").textContent = found;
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

(() => {
  const basket = document.getElementById("basket");
  if (!basket) return;
  const buy = () => basket.querySelector("#buying button");
  // Saving a typed count redraws the basket, which must not move Buy from under the pointer in mid-click.
  basket.addEventListener("mousedown", (event) => event.target === buy() && event.preventDefault());
  basket.addEventListener("click", ({ target }) => {
    if (target === buy()) return target.focus();
    const line = target.matches(".lot button") && target.closest(".lot");
    if (line) Muster.reset(line.elements.count);
  });
  // He may be able to afford the count that he is typing.
  basket.addEventListener("input", () => document.getElementById("shut-out").hidden && buy()?.removeAttribute("disabled"));
})();

// A button that has just taken another's place ignores taps for a moment, since they were meant for the other.
for (const part of document.querySelectorAll("#dealings, #sign, #shops")) {
  const commands = () => [...part.querySelectorAll("button[hx-post]")].map((each) => each.getAttribute("hx-post") + each.value).join();
  let shown = commands();
  let timer;
  part.addEventListener("muster:changed", () => {
    if (shown === (shown = commands())) return;
    part.classList.add("just-changed");
    clearTimeout(timer);
    timer = setTimeout(() => part.classList.remove("just-changed"), 1000);
  });
}
