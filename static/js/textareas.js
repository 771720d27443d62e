// Makes a text box as tall as its text where CSS cannot: Safari has no field-sizing before 26.2.
"use strict";

(() => {
  if (CSS.supports("field-sizing", "content")) return;

  function fit(box) {
    if (!box.offsetWidth) return;
    // The box is collapsed to be measured, and the margin keeps the page from scrolling meanwhile.
    const [height, scrolled] = [box.offsetHeight, box.scrollTop];
    Object.assign(box.style, { height: "0", marginBottom: `${height}px` });
    Object.assign(box.style, { height: `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`, marginBottom: "" });
    box.scrollTop = scrolled;
  }

  // A box that is unfolded or made narrower wraps anew.
  const widths = new WeakMap();
  const resized = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      if (widths.get(target) !== contentRect.width) requestAnimationFrame(() => fit(target));
      widths.set(target, contentRect.width);
    }
  });

  function fitAll(root) {
    for (const box of root.querySelectorAll("textarea")) {
      resized.observe(box);
      fit(box);
    }
  }

  document.addEventListener("input", ({ target }) => target.matches("textarea") && fit(target));
  document.addEventListener("muster:changed", ({ target }) => fitAll(target));
  document.addEventListener("muster:answered", () => fitAll(document));
  fitAll(document);
})();
