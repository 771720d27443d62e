// A link to a rule opens it over the page, so nothing typed or picked is lost.
"use strict";

(() => {
  const dialog = document.getElementById("rule");
  const show = (hash) => htmx.ajax("GET", `${dialog.dataset.source}?rule=${hash.slice(6)}`, dialog);
  const inPage = (hash) => document.querySelector("#reference")?.contains(document.getElementById(hash.slice(1)));

  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#rule-"]');
    if (!link || event.ctrlKey || event.metaKey || (inPage(link.hash) && !dialog.open)) return;
    event.preventDefault();
    show(link.hash);
  });

  dialog.addEventListener("muster:changed", async () => {
    // Its styles come with the first rule, since most visits need none.
    const styles = dialog.querySelector("link");
    if (!styles.sheet) await new Promise((done) => (styles.onload = styles.onerror = done));
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  });

  if (location.hash.startsWith("#rule-") && !inPage(location.hash)) show(location.hash);
})();
