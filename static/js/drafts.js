// Keeps what is typed in each long field, in this browser, until it is saved or its owner signs out.
"use strict";

(() => {
  const FIELDS = "form :is(textarea[name]:not([readonly]), [data-draft])";
  const prefixOf = (person) => `draft ${person} `;
  const keyOf = (form, name) =>
    prefixOf(document.body.dataset.person) + [location.pathname, form.getAttribute("id") ?? form.getAttribute("hx-post"), name].join(" ");

  function stored(action) {
    try {
      return action(localStorage);
    } catch {
      // Storage is switched off or full, so drafts last only as long as their fields.
      return null;
    }
  }

  const draftOf = (form, name) => stored((all) => JSON.parse(all.getItem(keyOf(form, name))));
  const drop = (form, name) => stored((all) => all.removeItem(keyOf(form, name)));
  const isSaved = (field, text = field.value) => text.trim() === field.defaultValue.trim();

  // Who is to hear it is kept with the text, or a private line would come back as a public one.
  // So is the version that it was based on, or an old draft would be saved over newer text unasked.
  const companions = (form) => [...form.querySelectorAll("[data-with-draft], [name=secret], [name=mark], [name=marks]")];
  const isTick = (control) => control.type === "checkbox";
  const nameOf = (control) => (isTick(control) ? `${control.name} ${control.value}` : control.name);
  const heldBy = (form) => Object.fromEntries(companions(form).map((each) => [nameOf(each), isTick(each) ? each.checked : each.value]));

  // `marks` has a version for each field, and a form's other fields show today's values.
  function withMarkOf(field, marks, heldMarks) {
    const all = new URLSearchParams(marks);
    all.set(field.name, new URLSearchParams(heldMarks).get(field.name));
    return all.toString();
  }

  function putBack(field, held) {
    for (const control of companions(field.form).filter((each) => nameOf(each) in held)) {
      const value = held[nameOf(control)];
      if (isTick(control)) control.checked ||= value;
      else if (control.name === "marks") control.value = withMarkOf(field, control.value, value);
      else if (!control.options || [...control.options].some((option) => option.value === value)) control.value = value;
    }
  }

  // A draft in the place of saved text must not pass for that text, so it is labelled and can be discarded.
  const labels = new Map();
  function label(field, heldBefore) {
    const line = document.getElementById("draft-label").content.firstElementChild.cloneNode(true);
    // With an id of its own, morph.js cannot take it for another element.
    line.id = `draft-of-${field.id || field.name}`;
    labels.set(field, line);
    line.querySelector("button").addEventListener("click", () => {
      drop(field.form, field.name);
      Muster.reset(field);
      if ([...field.form.querySelectorAll(FIELDS)].every((each) => isSaved(each))) putBack(field, heldBefore);
      field.dispatchEvent(new Event("input", { bubbles: true }));
      field.focus();
    });
  }

  function showLabels() {
    for (const [field, line] of labels) {
      if (!field.isConnected || isSaved(field)) {
        line.remove();
        labels.delete(field);
      } else if (!line.isConnected) field.after(line);
    }
  }

  const seen = new WeakSet();
  function restore(root) {
    const fresh = [...root.querySelectorAll(FIELDS)].filter((field) => !seen.has(field));
    for (const [field, heldBefore] of fresh.map((each) => [each, heldBy(each.form)])) {
      seen.add(field);
      const draft = draftOf(field.form, field.name);
      if (!draft) continue;
      if (isSaved(field, draft.text)) {
        drop(field.form, field.name);
        continue;
      }
      if (isSaved(field)) field.value = draft.text;
      putBack(field, draft.with);
      if (field.defaultValue || field.closest(".field")) label(field, heldBefore);
    }
    showLabels();
  }

  document.addEventListener("input", ({ target }) => {
    for (const field of target.form?.querySelectorAll(FIELDS) ?? []) {
      const draft = JSON.stringify({ text: field.value, with: heldBy(field.form) });
      if (!isSaved(field)) stored((all) => all.setItem(keyOf(field.form, field.name), draft));
      // The draft of a field that was not touched here may be another tab's.
      else if (field === target) drop(field.form, field.name);
    }
    showLabels();
  });

  // Whatever was typed after the request left is still a draft.
  document.addEventListener("muster:saved", ({ detail: { form, name, value } }) => {
    if (draftOf(form, name)?.text === value) drop(form, name);
    showLabels();
  });

  function dropAll(person) {
    stored((all) => Object.keys(all).forEach((key) => key.startsWith(prefixOf(person)) && all.removeItem(key)));
  }
  document.addEventListener("submit", ({ target }) => target.matches("[data-signs-out]") && dropAll(document.body.dataset.person));
  const deleted = document.querySelector("[data-deleted-person]");
  if (deleted) dropAll(deleted.dataset.deletedPerson);

  document.addEventListener("muster:changed", ({ target }) => restore(target));
  restore(document);
})();
