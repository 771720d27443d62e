// Keeps unsent text through a reload, and while its field is off the page.
"use strict";

(() => {
  const keyOf = (form, name) => `draft ${document.body.dataset.person} ${location.pathname} ${form.id} ${name}`;
  const restored = new WeakSet();

  function stored(action) {
    try {
      return action(sessionStorage);
    } catch {
      // Storage is switched off, so drafts last only as long as their fields.
      return null;
    }
  }

  // The "secret" tick is kept with the text, or a GM's private line would come back as a public one.
  function restore() {
    for (const field of document.querySelectorAll("[data-draft]")) {
      const draft = !restored.has(field) && stored((all) => JSON.parse(all.getItem(keyOf(field.form, field.name))));
      restored.add(field);
      if (!draft?.text) continue;
      field.value ||= draft.text;
      if (draft.secret && field.form.elements.secret) field.form.elements.secret.checked = true;
    }
  }

  document.addEventListener("input", ({ target: { form } }) => {
    for (const field of form?.querySelectorAll("[data-draft]") ?? []) {
      const draft = { text: field.value, secret: form.elements.secret?.checked };
      stored((all) => all.setItem(keyOf(form, field.name), JSON.stringify(draft)));
    }
  });
  document.addEventListener("muster:used", ({ detail: { form, name } }) => {
    stored((all) => all.removeItem(keyOf(form, name)));
  });
  document.addEventListener("muster:changed", restore);
  restore();
})();
