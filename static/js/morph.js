// Brings part of the page into line with new HTML, and leaves alone what a person has typed, opened or focused.
"use strict";

const Muster = {};

(() => {
  const TYPED = "input:not([type=hidden], [type=submit]), textarea, select";
  const isTick = (control) => control.type === "checkbox" || control.type === "radio";
  const held = (control) => (isTick(control) ? control.checked : control.value);

  function given(control) {
    if (isTick(control)) return control.defaultChecked;
    if (control.tagName !== "SELECT") return control.defaultValue;
    return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value ?? "";
  }

  function hold(control, value) {
    if (held(control) !== value) control[isTick(control) ? "checked" : "value"] = value;
  }

  const isEdited = (control) => held(control) !== given(control);
  const isUnsaved = (editor) => "unsaved" in editor.dataset || [...editor.querySelectorAll(TYPED)].some(isEdited);

  // A button that gives another command is another button, so a click in progress cannot land on it.
  function identity(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const value = node.matches("button, [type=checkbox]") ? node.getAttribute("value") : "";
    return [node.nodeName, node.getAttribute("name"), node.id, value, node.getAttribute("datetime")].join("|");
  }

  function copyAttributes(old, fresh) {
    const kept = (name) => (name === "open" && old.tagName === "DETAILS") || (name === "tabindex" && !fresh.hasAttribute(name));
    for (const { name } of [...old.attributes]) {
      if (!fresh.hasAttribute(name) && !kept(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value && !kept(name)) old.setAttribute(name, value);
    }
  }

  function morph(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
      return;
    }
    if (old.matches("time, [data-kept]")) return;
    const typed = old.matches(TYPED);
    const edited = typed && isEdited(old) ? held(old) : null;
    copyAttributes(old, fresh);
    morphChildren(old, fresh);
    if (typed) hold(old, edited ?? given(old));
  }

  // Moving a node would cost it its focus, so those that are in order stay put.
  function arrange(parent, nodes) {
    const wanted = new Set(nodes);
    for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
    let next = parent.firstChild;
    for (const node of nodes) {
      if (node === next) next = next.nextSibling;
      else parent.insertBefore(node, next);
    }
  }

  function morphChildren(parent, fresh) {
    const spare = new Map();
    for (const child of parent.childNodes) {
      const key = identity(child);
      spare.set(key, [...(spare.get(key) ?? []), child]);
    }
    const nodes = [...fresh.childNodes].map((child) => {
      // Text holds no state; reusing it would only push elements about.
      const old = child.nodeType === Node.ELEMENT_NODE || !parent.children.length ? spare.get(identity(child))?.shift() : null;
      if (!old) return child;
      // An unsaved editor keeps its mark too, which is how the server learns of a clash.
      if (!(old.matches?.("[data-editor]") && isUnsaved(old))) morph(old, child);
      return old;
    });
    arrange(parent, nodes);
  }

  function parse(parent, html) {
    const holder = document.createElementNS(parent.namespaceURI, parent.localName);
    holder.innerHTML = html;
    return holder;
  }

  function fillList(parent, { order, items }) {
    const known = new Map([...parent.children].map((child) => [child.id, child]));
    const nodes = order.map((id) => {
      const fresh = id in items ? parse(parent, items[id]).firstElementChild : null;
      if (fresh && known.has(id)) morph(known.get(id), fresh);
      return known.get(id) ?? fresh;
    });
    arrange(parent, nodes);
  }

  function changing(element, change) {
    // Measuring makes the browser lay the page out, so only the log is measured.
    const following = element.id === "log" && element.scrollHeight - element.scrollTop - element.clientHeight < 60;
    change();
    htmx.process(element);
    element.dispatchEvent(new CustomEvent("muster:changed", { bubbles: true, detail: { following } }));
  }

  Object.assign(Muster, {
    isUnsaved,
    // By name, the functions that take a live update's parts which are not simply put in place.
    ownParts: {},
    parse,
    reset: (control) => hold(control, given(control)),
    fill: (element, piece) =>
      changing(element, () =>
        typeof piece === "string" ? morphChildren(element, parse(element, piece)) : fillList(element, piece),
      ),
    replace: (element, fresh) => changing(element, () => morph(element, fresh)),
  });
})();
