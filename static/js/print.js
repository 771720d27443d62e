// Printing a sheet.
"use strict";

(() => {
  document.querySelector("[data-prints]")?.addEventListener("click", () => print());

  // A text box prints only what it shows, and cannot run on to the next page.
  addEventListener("beforeprint", () => {
    for (const box of document.querySelectorAll("#sheet textarea")) {
      box.after(Object.assign(document.createElement("p"), { className: "value printed", textContent: box.value }));
    }
  });
  addEventListener("afterprint", () => {
    for (const copy of document.querySelectorAll(".printed")) copy.remove();
  });
})();
