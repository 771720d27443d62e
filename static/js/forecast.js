// Asks how the forecast is getting on, for as long as one runs.
"use strict";

(() => {
  const results = document.getElementById("results");
  const poll = document.getElementById("poll");
  let timer;

  function askLater(delay) {
    clearTimeout(timer);
    if ("running" in results.dataset) timer = setTimeout(() => htmx.trigger(poll, "poll"), delay);
  }

  // An answer that left the server before a start or a cancel did would put back the state of a moment ago.
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.requestConfig.verb !== "post") return;
    htmx.trigger(poll, "htmx:abort");
    clearTimeout(timer);
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    const shutOut = requestConfig.elt === poll && xhr.status >= 400 && xhr.status < 500;
    if (!shutOut) askLater(xhr.status === 200 && !document.hidden ? 200 : 2000);
    if (requestConfig.elt.id === "plan" && xhr.status === 200) {
      const progress = document.getElementById("progress");
      if (progress.getBoundingClientRect().top > innerHeight / 2) progress.scrollIntoView();
    }
  });
  askLater(200);
})();
