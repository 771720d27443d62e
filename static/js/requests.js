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

  htmx.defineExtension("pieces", {
    handleSwap(style, _target, fragment) {
      if (style !== "pieces") return false;
      for (const fresh of [...fragment.children]) {
        const old = fresh.id && document.getElementById(fresh.id);
        if (fresh.id === "dialog-body") old?.replaceChildren();
        if (old) Muster.replace(old, fresh);
      }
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

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    for (const [name, value] of Object.entries(detail.triggeringEvent?.detail?.fields ?? {})) {
      detail.formData.set(name, value);
    }
    if (!isPost(detail)) return;
    // Read each time, since signing in from another tab changes it.
    detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
    detail.formData.set("key", key);
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
    const from = origin(elt);
    const posts = isPost(requestConfig);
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
      if (ok && posts) emptyUsedFields(from, xhr, requestConfig.formData);
      if (ok && posts && "closes" in from.dataset) from.closest("dialog")?.close();
      if (posts) document.dispatchEvent(new CustomEvent("muster:answered", { detail: { ok } }));
    };
    // The key changes before a queued request goes, and only once its view has had a say: a retry must count as a repeat.
    xhr.onload = function (event) {
      if (posts && (xhr.status < 400 || xhr.status === 409)) key = newKey();
      onLoad.call(this, event);
    };
    xhr.addEventListener("loadend", ended);
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.isError && !isOurs(detail.xhr)) detail.shouldSwap = false;
  });

  // On an error page, the way back to a form is the way back to what was typed in it.
  const back = document.querySelector("[data-goes-back]");
  if (back) back.hidden = history.length < 2;
  back?.addEventListener("click", () => history.back());

  // Whatever was typed after the request left is kept.
  function emptyUsedFields(from, xhr, sent) {
    const included = document.querySelector(from.getAttribute("hx-include"));
    for (const name of xhr.getResponseHeader("Muster-Used")?.split(" ") ?? []) {
      const control = (included ?? from).querySelector(`[name="${name}"]`);
      if (control && control.value !== sent.get(name)) continue;
      if (control) Muster.reset(control);
      document.dispatchEvent(new CustomEvent("muster:used", { detail: { form: from, name } }));
    }
  }

  Muster.isSending = (form) => underWay.has(form);
})();
