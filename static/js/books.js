// The import page. The server keeps nothing between the preview and the import, so the form sends its file each time.
"use strict";

(() => {
  const form = document.getElementById("import");
  const { file, text } = form.elements;
  const LARGEST = 10 * 2 ** 20;
  const forget = () => document.getElementById("preview").replaceChildren();
  let reads = true;

  // So that choosing the same file again, once it is mended, counts as a change.
  file.addEventListener("click", () => {
    if (file.value) forget();
    file.value = "";
  });

  file.addEventListener("change", async () => {
    const [chosen] = file.files;
    if (!chosen) return;
    // A browser refuses to send a file that was saved again after it was chosen, so a copy takes its place.
    if (chosen.size < LARGEST) {
      const copy = new DataTransfer();
      copy.items.add(new File([await chosen.arrayBuffer()], chosen.name));
      file.files = copy.files;
    }
    form.requestSubmit();
  });

  text.addEventListener("input", () => {
    if (file.value) forget();
    file.value = "";
    document.getElementById("verdict")?.replaceChildren();
  });

  // Ticks that come quickly one after another share a request, and keep the focus.
  let ticking;
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "accept") return;
    const send = () => {
      if (Muster.isSending(form)) return (ticking = setTimeout(send, 200));
      reads = false;
      form.requestSubmit();
    };
    clearTimeout(ticking);
    ticking = setTimeout(send, 500);
  });

  document.addEventListener("muster:answered", () => {
    const heading = form.querySelector("#preview h2");
    if (reads) heading?.focus({ preventScroll: true });
    if (reads) heading?.scrollIntoView({ block: "start", behavior: "smooth" });
    reads = true;
  });
})();
