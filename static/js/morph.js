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
    if (old.matches("time, [data-kept]") || old.isEqualNode(fresh)) return;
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
    const rest = [...parent.childNodes];
    for (const node of nodes) {
      const at = rest.indexOf(node);
      // When the first in the order of turns goes to the end, it moves and the others stay.
      const stays = at >= 0 && at < rest.length / 2;
      if (at >= 0) rest.splice(stays ? 0 : at, stays ? at + 1 : 1);
      if (!stays) parent.insertBefore(node, rest[0] ?? null);
    }
  }

  function morphChildren(parent, fresh) {
    const [olds, news] = [[...parent.childNodes], [...fresh.childNodes]];
    // An unsaved editor keeps its mark too, which is how the server learns of a clash.
    const update = (old, child) => (old.matches?.("[data-editor]") && isUnsaved(old)) || morph(old, child);
    if (olds.length === news.length && olds.every((old, at) => identity(old) === identity(news[at]))) {
      return olds.forEach((old, at) => update(old, news[at]));
    }
    const spare = new Map();
    for (const child of olds) {
      const key = identity(child);
      spare.set(key, [...(spare.get(key) ?? []), child]);
    }
    const nodes = news.map((child) => {
      // Text holds no state; reusing it would only push elements about.
      const old = child.nodeType === Node.ELEMENT_NODE || !parent.children.length ? spare.get(identity(child))?.shift() : null;
      if (!old) return child;
      update(old, child);
      return old;
    });
    arrange(parent, nodes);
  }

  function parse(parent, html) {
    const holder = document.createElementNS(parent.namespaceURI, parent.localName);
    holder.innerHTML = html;
    return holder;
  }

  // htmx would search all of an element for its attributes.
  const prepare = (element, html) => html.includes("hx-") && htmx.process(element);

  function fillList(parent, { order, items }) {
    const known = new Map([...parent.children].map((child) => [child.id, child]));
    const nodes = order.map((id) => {
      const fresh = id in items ? parse(parent, items[id]).firstElementChild : null;
      if (fresh && known.has(id)) morph(known.get(id), fresh);
      return known.get(id) ?? fresh;
    });
    arrange(parent, nodes);
    for (const node of nodes) if (node.id in items) prepare(node, items[node.id]);
  }

  // Measuring makes the browser lay the page out, so listeners hear of changes only when all of them are made.
  let changed = null;
  function together(change) {
    if (changed) return change();
    const log = document.getElementById("log");
    const following = !!log && log.scrollHeight - log.scrollTop - log.clientHeight < 60;
    const elements = (changed = []);
    try {
      change();
    } finally {
      changed = null;
    }
    for (const each of elements) each.dispatchEvent(new CustomEvent("muster:changed", { bubbles: true, detail: { following } }));
  }

  function fill(element, piece) {
    changed.push(element);
    if (typeof piece !== "string") return fillList(element, piece);
    morphChildren(element, parse(element, piece));
    prepare(element, piece);
  }

  function replace(element, fresh) {
    changed.push(element);
    morph(element, fresh);
    htmx.process(element);
  }

  Object.assign(Muster, {
    isUnsaved,
    // By name, the functions that take a live update's parts which are not simply put in place.
    ownParts: {},
    parse,
    together,
    reset: (control) => hold(control, given(control)),
    fill: (element, piece) => together(() => fill(element, piece)),
    replace: (element, fresh) => together(() => replace(element, fresh)),
  });
})();
