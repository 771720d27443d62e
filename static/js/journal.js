// The journal's page: marks what is unread, and tells the server how far it has been read.
"use strict";

(() => {
  const log = document.getElementById("log");
  const entries = () => [...log.querySelectorAll(".entry")];
  const keyOf = (entry) => entry.id.replace("entry-", "");
  const unread = new Set(log.dataset.unread.split(" "));
  const known = new Set(entries().map(keyOf));
  const sought = document.getElementById(`entry-${new URLSearchParams(location.search).get("at")}`);
  const earlier = document.getElementById("earlier");
  let top = entries()[0];
  let reported, timer;

  // Entries are the same for a whole audience, so what is personal is put on them here, again after each update.
  function mark() {
    for (const entry of entries().filter((each) => !known.has(keyOf(each)))) {
      known.add(keyOf(entry));
      unread.add(keyOf(entry));
      if (entry.dataset.author !== document.body.dataset.person) continue;
      // Whoever writes has caught up.
      unread.clear();
      log.scrollTop = log.scrollHeight;
    }
    for (const entry of entries()) {
      entry.classList.toggle("unread", unread.has(keyOf(entry)));
      entry.querySelector(".meta").dataset.new = log.dataset.new;
    }
    sought?.classList.add("sought");
  }

  // New entries push old ones off the top, and the way back must begin where the page now does.
  function mendPaging() {
    if (top && !top.isConnected && entries().length) {
      const address = new URL(earlier.href);
      address.searchParams.set("before", keyOf(entries()[0]));
      Object.assign(earlier, { href: address, hidden: false });
    }
    top = entries()[0];
  }

  function lastInSight() {
    const bottom = Math.min(log.getBoundingClientRect().bottom, innerHeight);
    return entries().findLast((entry) => entry.getBoundingClientRect().top < bottom);
  }

  // Not through htmx: this is no command, and its failure is not worth a notice.
  function report() {
    const entry = lastInSight();
    if (!log.dataset.read || document.hidden || !entry) return;
    if (reported?.isConnected && !(reported.compareDocumentPosition(entry) & Node.DOCUMENT_POSITION_FOLLOWING)) return;
    reported = entry;
    const body = new URLSearchParams({ entry: keyOf(entry) });
    const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=([^;]+)/)?.[1] ?? "", "HX-Request": "true" };
    fetch(log.dataset.read, { method: "POST", body, headers, keepalive: true }).catch(() => (reported = null));
  }

  function reportSoon() {
    timer ??= setTimeout(() => {
      timer = null;
      report();
    }, 800);
  }

  log.addEventListener("muster:changed", () => {
    mark();
    mendPaging();
    reportSoon();
  });
  document.addEventListener("scroll", reportSoon, true);
  document.addEventListener("visibilitychange", reportSoon);
  document.addEventListener("muster:saved", ({ detail }) => {
    if (detail.name === "prose") document.getElementById("preview").replaceChildren();
  });
  document.querySelector("[data-sieve]").addEventListener("change", ({ target }) => {
    if (!target.form.elements.q.value) location.search = new URLSearchParams({ only: target.value });
  });

  mark();
  // Two frames on, page.js has taken the log to its end.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      const start = sought ?? log.querySelector(".unread");
      if (start) log.scrollTop = start.offsetTop - 40;
      if (log.matches(".whole-log")) sought?.scrollIntoView({ block: "center" });
      else if (sought) log.scrollIntoView({ block: "nearest" });
      reportSoon();
    }),
  );
})();
