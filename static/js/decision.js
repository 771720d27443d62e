// Shows the decision panel that the server pushes, or asks for one that fits what is picked. It knows no rule.
"use strict";

(() => {
  const orders = document.getElementById("orders");
  const version = (id) => document.getElementById(id).dataset.version;
  const reweigh = (fields = {}) => orders && htmx.trigger("#reweigh", "reweigh", { fields });
  Muster.pick = (fighter) => reweigh({ pick: fighter });
  if (!orders) return;

  const choices = document.getElementById("choices");
  const wantsMore = () => [...orders.querySelectorAll("[data-lazy]")].some((fold) => fold.open || Muster.isUnsaved(fold));
  let asking = 0;
  let lastPushed = version("choices");

  // The pushed panel is the one for somebody who has picked and opened nothing.
  Muster.ownParts.choices = (html) => {
    const fresh = Muster.parse(orders, html).firstElementChild;
    const sameStep = lastPushed === (lastPushed = fresh.dataset.version);
    if (!sameStep && lastPushed === version("choices")) return;
    const waits = !fresh.dataset.actor && !orders.elements.modifier;
    const fits = waits || !("picked" in choices.dataset || wantsMore());
    if (asking || Muster.isSending(orders) || !fits) return void (sameStep && reweigh());
    // A player's target is kept for his next turn.
    const target = waits && orders.elements.target?.value;
    if (target) [fresh.querySelector("[name=target]").value, fresh.dataset.picked] = [target, ""];
    Muster.replace(choices, fresh);
  };

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const bringsPanel = detail.elt.id === "reweigh" || (detail.verb === "post" && orders.contains(detail.elt));
    if (bringsPanel && wantsMore()) detail.path += "?more";
  });
  const fillFolds = () => wantsMore() && !("more" in choices.dataset) && reweigh();
  orders.addEventListener("toggle", ({ target }) => target.open && fillFolds(), true);
  // A fold may have been opened while this panel was on its way.
  choices.addEventListener("muster:changed", ({ target }) => target === choices && setTimeout(() => asking || fillFolds()));

  // A command's own answer brings the panel, so the check waits for it.
  let moved = false;
  function catchUp() {
    if (!moved || Muster.isSending(orders)) return;
    moved = false;
    if (version("pulse") !== version("choices")) reweigh();
  }
  document.addEventListener("muster:updated", () => {
    moved = true;
    // After the change is drawn, which building a request would hold up.
    requestAnimationFrame(() => setTimeout(catchUp));
  });
  document.addEventListener("muster:answered", catchUp);

  // A long list has done its job once something was picked from it, and the map is wanted again.
  orders.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful || detail.xhr.status >= 400) return;
    for (const fold of orders.querySelectorAll("[data-folds]")) fold.open = false;
  });

  // The table would wait for ever on somebody whose panel never came.
  let failed = false;
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.elt.id !== "reweigh") return;
    const again = detail.xhr.status === 0 || detail.xhr.status >= 500;
    if (failed && !again) Muster.notice("");
    if (!(failed = again)) return;
    moved = true;
    setTimeout(() => (fillFolds(), catchUp()), 3000);
  });

  // An answer that left the server before a command did would put back the buttons of a moment ago.
  let commands = 0;
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.requestConfig.verb === "post" && orders.contains(detail.elt)) commands++;
    detail.xhr.commandsBefore = commands;
    if (detail.elt.id !== "reweigh") return;
    asking++;
    detail.xhr.addEventListener("loadend", () => asking--);
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.requestConfig.elt.id === "reweigh" && detail.xhr.commandsBefore !== commands) {
      detail.shouldSwap = false;
      moved = true;
      catchUp();
    }
  });

  document.addEventListener("click", ({ target }) => {
    const { pick, actFor } = target.closest("[data-pick], [data-act-for]")?.dataset ?? {};
    if (pick || actFor) Muster.notice("");
    if (pick) Muster.pick(pick);
    if (actFor) reweigh({ act_for: actFor });
  });
  orders.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key === "Enter" && !isComposing && target.dataset.enter) document.getElementById(target.dataset.enter).click();
  });
  orders.addEventListener("input", ({ target }) => "reweighs" in target.dataset && reweigh());
})();
