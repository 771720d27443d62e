// What every htmx request has in common: its key, its answer, and what happens when there is none.
"use strict";

(() => {
  // crypto.randomUUID is missing on plain HTTP, which is what phones on the table's Wi-Fi use.
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  let key = newKey();
  const underWay = new Set();
  const origin = (element) => element.closest("form") ?? element;
  const isPost = (detail) => (detail.requestConfig ?? detail).verb === "post";
  // Every refusal of ours carries a notice. A proxy's own error page does not.
  const isOurs = (xhr) => xhr.responseText.includes('id="notice"');
  const fieldsOf = (from) => document.querySelector(from.getAttribute("hx-include")) ?? from;
  const othersUnsaved = (form) => [...(form.closest("#dialog-body")?.querySelectorAll("form[data-closes]:not([hidden])") ?? [])].some((each) => each !== form && Muster.isUnsaved(each));

  htmx.defineExtension("pieces", {
    transformResponse: (text, xhr) => (xhr.status < 400 || isOurs(xhr) ? text : ""),
    handleSwap(style, _target, fragment) {
      if (style !== "pieces") return false;
      Muster.together(() => {
        for (const fresh of [...fragment.children]) {
          const old = fresh.id && document.getElementById(fresh.id);
          // A drawer that shows the same thing again keeps what is typed and unfolded in it.
          const same = fresh.dataset.source && fresh.dataset.source === old?.dataset.source && old.closest("dialog[open]");
          if (["dialog-body", "drawer-body"].includes(fresh.id) && !same) old?.replaceChildren();
          if (old) Muster.replace(old, fresh);
        }
      });
      return true;
    },
  });

  // The second click of a double click may come after the answer, and land on whatever button is there by then.
  let lastTap = { timeStamp: -Infinity };
  document.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("button[hx-post], [hx-post] button:not([type=button])");
      if (!button || !event.detail) return;
      const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < 30;
      const tappedTwice = matchMedia("(pointer: coarse)").matches && near && event.timeStamp - lastTap.timeStamp < 350;
      lastTap = event;
      if (event.detail > 1 || tappedTwice) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    true,
  );

  document.addEventListener("htmx:confirm", (event) => {
    const from = origin(event.detail.elt);
    if (isPost(event.detail) && underWay.has(from) && !from.matches("[data-editor], [data-queues]")) event.preventDefault();
  });

  // Typed dice that went with a request which has had no answer may have been used, so only its retry may carry them.
  const unanswered = new WeakMap();
  document.addEventListener("input", ({ target }) => unanswered.delete(target));
  function reusesDice(dice, { path, formData }) {
    const request = JSON.stringify([path.split("?")[0], ...formData]);
    if (!unanswered.has(dice)) unanswered.set(dice, request);
    return unanswered.get(dice) !== request;
  }
  const diceOf = ({ elt, formData }) => formData.get("die") && fieldsOf(origin(elt)).querySelector("[name=die]");

  document.addEventListener("htmx:configRequest", (event) => {
    const { detail } = event;
    for (const [name, value] of Object.entries(detail.triggeringEvent?.detail?.fields ?? {})) {
      detail.formData.set(name, value);
    }
    if (!isPost(detail)) return;
    // Read each time, since signing in from another tab changes it.
    detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
    detail.formData.set("key", key);
    const dice = diceOf(detail);
    if (dice && !detail.errors.length && reusesDice(dice, detail)) {
      event.preventDefault();
      unanswered.delete(dice);
      Muster.reset(dice);
      Muster.notice(document.body.dataset.diceSent, true);
    }
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
    const from = origin(elt);
    const posts = isPost(requestConfig);
    const dice = posts && diceOf(requestConfig);
    if (posts) underWay.add(from);
    const onLoad = xhr.onload;
    // A search or a preview is dropped when a newer one is asked for, and that is no failure.
    let dropped = false;
    xhr.addEventListener("abort", () => (dropped = !posts));
    const ended = () => {
      if (posts) underWay.delete(from);
      const ok = xhr.status >= 200 && xhr.status < 300;
      if (!ok && !dropped && !isOurs(xhr)) {
        const trouble = xhr.status === 413 ? "tooLarge" : "unsent";
        Muster.notice(from.dataset[trouble] ?? document.body.dataset[trouble], true);
      }
      if (ok && posts) afterSaving(from, xhr, requestConfig);
      if (!ok && posts && savesOnChange(requestConfig)) takeBack(requestConfig, isOurs(xhr));
      if (ok && posts && "closes" in from.dataset) othersUnsaved(from) ? (from.hidden = true) : from.closest("dialog")?.close();
      if (posts) document.dispatchEvent(new CustomEvent("muster:answered", { detail: { ok } }));
    };
    // The key changes before a queued request goes, and only once its view has had a say: a retry must count as a repeat.
    xhr.onload = function (event) {
      if (posts && (xhr.status < 400 || xhr.status === 409)) {
        key = newKey();
        unanswered.delete(dice);
      }
      // htmx looks for the extension above the element, which a live update may have taken off the page.
      if (!elt.isConnected) elt.setAttribute("hx-ext", "pieces");
      onLoad.call(this, event);
    };
    xhr.addEventListener("loadend", ended);
  });

  // On an error page, the way back to a form is the way back to what was typed in it.
  const back = document.querySelector("[data-goes-back]");
  if (back) back.hidden = history.length < 2;
  back?.addEventListener("click", () => history.back());

  const savesOnChange = ({ triggeringEvent }) => triggeringEvent?.type === "change";

  function afterSaving(form, xhr, request) {
    const sent = request.formData;
    const used = xhr.getResponseHeader("Muster-Used")?.split(" ") ?? [];
    for (const name of used) {
      const control = fieldsOf(form).querySelector(`[name="${name}"]`);
      // Whatever was typed after the request left is kept.
      if (control?.value === sent.get(name)) Muster.reset(control);
    }
    if (savesOnChange(request)) {
      for (const tick of form.querySelectorAll("[type=checkbox]")) tick.defaultChecked = sent.getAll(tick.name).includes(tick.value);
      request.triggeringEvent.target.removeAttribute("aria-invalid");
    }
    // A form that saves on change, or that leads on to another page, has saved all that it sent.
    const saved = savesOnChange(request) || xhr.getResponseHeader("HX-Redirect") ? [...sent.keys()] : used;
    for (const name of saved) document.dispatchEvent(new CustomEvent("muster:saved", { detail: { form, name, value: sent.get(name) } }));
  }

  // A change that was not saved must not look saved. A choice or a refused number is taken back, and text is marked.
  function takeBack({ triggeringEvent: { target }, formData }, refused) {
    if (target.matches("select, [type=checkbox]") || (refused && target.type === "number")) {
      if (target.type === "checkbox" || target.value === formData.get(target.name)) Muster.reset(target);
    } else target.setAttribute("aria-invalid", "true");
  }

  Muster.isSending = (form) => underWay.has(form);
})();
