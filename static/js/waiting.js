// Keeps the count of what waits for this person current: in the tab's title, in the masthead and on the home page.
"use strict";

(() => {
  const badge = document.getElementById("my-moves");
  if (!badge) return;

  // It asks instead of listening, since a hidden tab holds no stream, and a hidden tab is what the title is for.
  const EVERY = 20000;
  const AT_MOST_EVERY = 2000;
  const list = document.getElementById("waiting-for-you");
  const title = badge.hidden ? document.title : document.title.replace(/^\(\d+\) /, "");
  let asked = performance.now();
  let timer = setTimeout(ask, EVERY);

  function show(count) {
    document.title = count ? `(${count}) ${title}` : title;
    const more = count > Number(badge.lastElementChild.textContent);
    badge.hidden = !count;
    badge.lastElementChild.textContent = count;
    if (!more || document.getElementById("decision")) return;
    Muster.say(badge.textContent);
    // Far down a sheet, nobody would see that a fight has begun.
    badge.classList.toggle("afloat", badge.parentNode.getBoundingClientRect().bottom < 0);
  }

  new IntersectionObserver((seen) => seen.at(-1).isIntersecting && badge.classList.remove("afloat")).observe(badge.parentNode);

  async function ask() {
    const mine = (asked = performance.now());
    timer = setTimeout(ask, EVERY);
    try {
      const response = await fetch(badge.dataset.source + (list ? "?list" : ""), { headers: { "HX-Request": "true" } });
      if (response.status === 401) return show(0);
      const answer = await response.json();
      if (mine !== asked) return;
      show(answer.count);
      if (list) Muster.fill(list, answer.list);
    } catch {
      // Offline: the last count stands until the next try.
    }
  }

  function soon() {
    clearTimeout(timer);
    timer = setTimeout(ask, asked + AT_MOST_EVERY - performance.now());
  }

  // Nothing on this page can wait for a spectator, and there may be hundreds of them.
  if (!document.querySelector("[data-standing^=spectator]")) document.addEventListener("muster:updated", soon);
  document.addEventListener("muster:answered", soon);
  document.addEventListener("visibilitychange", soon);
  addEventListener("online", soon);
  addEventListener("pageshow", (event) => event.persisted && soon());
})();
