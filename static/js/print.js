// Printing a sheet.
"use strict";

(() => {
  document.querySelector("[data-prints]")?.addEventListener("click", () => print());

  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll(":is(.sheet-part, #untrained, #sums):not([open])")];
    for (const fold of folded) fold.open = true;
    // A text box prints only what it shows, and cannot run on to the next page.
    for (const box of document.querySelectorAll("#sheet textarea")) {
      box.after(Object.assign(document.createElement("p"), { className: "value printed", textContent: box.value }));
    }
  });
  addEventListener("afterprint", () => {
    for (const fold of folded) fold.open = false;
    for (const copy of document.querySelectorAll(".printed")) copy.remove();
  });
})();
