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

  // Who is to hear it is kept with the text, or a private line would come back as a public one.
  const companions = (form) => [...form.querySelectorAll("[data-with-draft]")];
  const isTick = (control) => control.type === "checkbox";
  const nameOf = (control) => (isTick(control) ? `${control.name} ${control.value}` : control.name);

  function restoreCompanion(control, value) {
    if (isTick(control)) control.checked = value;
    else if (!control.options || [...control.options].some((option) => option.value === value)) control.value = value;
  }

  function restore() {
    for (const field of document.querySelectorAll("[data-draft]")) {
      const draft = !restored.has(field) && stored((all) => JSON.parse(all.getItem(keyOf(field.form, field.name))));
      restored.add(field);
      if (!draft?.text) continue;
      if (field.value === field.defaultValue) field.value = draft.text;
      if (draft.secret && field.form.elements.secret) field.form.elements.secret.checked = true;
      for (const control of companions(field.form)) {
        if (nameOf(control) in (draft.with ?? {})) restoreCompanion(control, draft.with[nameOf(control)]);
      }
    }
  }

  document.addEventListener("input", ({ target: { form } }) => {
    for (const field of form?.querySelectorAll("[data-draft]") ?? []) {
      const held = companions(form).map((each) => [nameOf(each), isTick(each) ? each.checked : each.value]);
      const text = field.value === field.defaultValue ? "" : field.value;
      const draft = { text, secret: form.elements.secret?.checked, with: Object.fromEntries(held) };
      stored((all) => all.setItem(keyOf(form, field.name), JSON.stringify(draft)));
    }
  });
  document.addEventListener("muster:used", ({ detail: { form, name } }) => {
    stored((all) => all.removeItem(keyOf(form, name)));
  });
  document.addEventListener("muster:changed", restore);
  restore();
})();
