// Steps through a fight by asking the server for the page's parts as they were at each step.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const [stepper, slider, play] = ["stepper", "step", "play"].map(byId);
  const rounds = stepper.dataset.rounds.split(" ").map(Number);
  const last = Number(slider.max);
  const PACE = 1200;
  const KEYS = { ArrowLeft: "back", ArrowRight: "on", PageUp: "round-back", PageDown: "round-on" };
  const MOVES = {
    back: (step) => step - 1,
    on: (step) => step + 1,
    "round-back": (step) => rounds.findLast((first) => first < step) ?? 1,
    "round-on": (step) => rounds.find((first) => first > step) ?? last,
  };
  let shown = slider.valueAsNumber;
  let asking = false;
  let timer;

  const playing = () => play.getAttribute("aria-pressed") === "true";

  function setPlaying(on) {
    play.setAttribute("aria-pressed", on);
    clearTimeout(timer);
  }

  function draw(parts) {
    const cells = () => new Map([...byId("tokens").children].map((token) => [token, token.dataset.cell]));
    const before = cells();
    for (const [id, html] of Object.entries(parts)) if (byId(id)) Muster.fill(byId(id), html);
    byId("log").scrollTo(0, byId("log").scrollHeight);
    const moved = [...cells()].find(([token, cell]) => before.get(token) !== cell);
    if (moved) Muster.bringIntoSight(moved[1].split(",").map(Number));
  }

  // One request at a time, and then straight to wherever the slider has got to.
  async function catchUp() {
    const step = slider.valueAsNumber;
    byId("step-number").textContent = step;
    if (asking || step === shown) return;
    const query = new URLSearchParams(location.search);
    query.set("step", step);
    asking = true;
    try {
      draw(await (await fetch(`${stepper.dataset.source}?${query}`)).json());
      shown = step;
      history.replaceState(null, "", `?${query}`);
    } catch {
      Muster.notice(stepper.dataset.lost, true);
      slider.value = shown;
      setPlaying(false);
    }
    asking = false;
    if (shown === last) setPlaying(false);
    clearTimeout(timer);
    if (playing()) timer = setTimeout(() => go(shown + 1), PACE);
    catchUp();
  }

  function go(step) {
    slider.value = step;
    catchUp();
  }

  function move(way) {
    setPlaying(false);
    go(MOVES[way](slider.valueAsNumber));
  }

  slider.addEventListener("input", () => {
    setPlaying(false);
    catchUp();
  });
  stepper.addEventListener("click", ({ target }) => target.dataset.go && move(target.dataset.go));
  play.addEventListener("click", () => {
    setPlaying(!playing() && last > 1);
    if (playing()) go(shown === last ? 1 : shown + 1);
  });
  document.addEventListener("keydown", (event) => {
    const taken = event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, #map, #log, #fighters");
    if (taken || !(event.key in KEYS)) return;
    event.preventDefault();
    move(KEYS[event.key]);
  });
})();
