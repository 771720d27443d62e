// Turns pointer and keys on the map into selections, and draws what the server says is reachable.
"use strict";

(() => {
  const { CELL } = Muster;
  const byId = (id) => document.getElementById(id);
  const svg = byId("map");
  const viewport = Muster.viewport(svg);
  const WAYS = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
  const ARROWS = { ArrowUp: WAYS[0], ArrowRight: WAYS[2], ArrowDown: WAYS[4], ArrowLeft: WAYS[6] };

  let routes = new Map(); // from "x,y" to the cells on the way there
  let approach = [];
  let chosen = null; // a lit cell that was tapped once
  let carried = null; // the fighter whom the GM is moving
  let cursor = null;
  let lastActor, lastSeen;

  const cellOf = (fighter) => byId(`token-${fighter}`)?.dataset.cell.split(",").map(Number);
  const tokenAt = (cell) => [...svg.querySelectorAll(`.token[data-cell="${cell}"]`)].pop();
  const squares = (cells) => cells.map(([x, y]) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h-${CELL}z`).join("");
  const mark = (id, cells) => byId(id).setAttribute("d", squares(cells.filter(Boolean)));

  function tool() {
    const picked = byId("brushes")?.elements.tool.value ?? "play";
    return picked === "play" && byId("brushes") && byId("pulse").dataset.stage === "muster" ? "move" : picked;
  }
  const paints = () => !["play", "move", "label"].includes(tool());

  function walk(start, bearings) {
    const cells = [start];
    for (const digit of bearings) cells.push(cells.at(-1).map((value, axis) => value + WAYS[digit][axis]));
    return cells;
  }

  function showWay(cell) {
    const cells = tool() === "play" ? (routes.get(`${cell}`) ?? routes.get(`${chosen}`) ?? approach) : [];
    byId("way").setAttribute("points", cells.map((each) => each.map((value) => (value + 0.5) * CELL)).join(" "));
  }

  function draw() {
    const { actor, target, via, routes: listed = "" } = byId("choices")?.dataset ?? {};
    const start = cellOf(actor);
    const ways = start ? listed.split(" ").filter(Boolean).map((bearings) => walk(start, bearings)) : [];
    routes = new Map(ways.map((cells) => [`${cells.at(-1)}`, cells]));
    approach = start && via ? walk(start, via) : [];
    if (!routes.has(`${chosen}`) || actor !== lastActor) chosen = null;
    if (start && `${actor} ${start}` !== lastSeen) viewport.bringIntoSight(start);
    [lastActor, lastSeen] = [actor, `${actor} ${start}`];
    const playing = tool() === "play";
    mark("lit", playing ? ways.map((cells) => cells.at(-1)) : []);
    mark("actor-mark", [playing ? start : cellOf(carried)]);
    mark("target-mark", playing ? [cellOf(target)] : []);
    mark("stroke", [chosen]);
    showWay(null);
    svg.dataset.tool = paints() ? "paint" : tool();
    if (byId("step-here")) {
      byId("step-here").hidden = !chosen;
      byId("cell").value = chosen ?? "";
    }
  }

  function stroke(cells, fighter = "") {
    htmx.trigger("#brushes", "stroke", { fields: { tool: tool(), cells: cells.join(" "), fighter } });
    carried = null;
  }

  // A mouse or a cursor has shown the path already. A finger has not, so its first tap only previews.
  function act(cell, previewed) {
    const token = tokenAt(cell);
    const inTheWay = token && !token.matches(".out");
    if (tool() === "move") {
      if (carried && !inTheWay) stroke([cell], carried);
      else carried = token?.dataset.fighter === carried ? null : token?.dataset.fighter;
    } else if (tool() !== "play") {
      stroke([cell]);
    } else if (routes.has(`${cell}`) && !inTheWay) {
      const confirmed = previewed || `${chosen}` === `${cell}`;
      chosen = cell;
      draw();
      if (confirmed) byId("step-here").click();
    } else {
      chosen = null;
      if (token) Muster.pick(token.dataset.fighter);
    }
    draw();
  }

  // Every cell on the line, since a quick drag skips some.
  function between(from, to) {
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    return Array.from({ length: steps }, (_, step) =>
      from.map((value, axis) => Math.round(value + ((to[axis] - value) * (step + 1)) / steps)),
    );
  }

  const pointers = new Map();
  let drag = null;

  svg.addEventListener("pointerdown", (event) => {
    svg.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    const cell = event.button === 0 && pointers.size === 1 ? viewport.cellAt(event) : null;
    const fighter = cell && tool() === "move" ? tokenAt(cell)?.dataset.fighter : null;
    drag = { start: event, cell, fighter, cells: cell && paints() ? [cell] : null, moved: pointers.size > 1 };
  });

  svg.addEventListener("pointermove", (event) => {
    const [before, cell] = [pointers.get(event.pointerId), viewport.cellAt(event)];
    if (!before) return showWay(cell);
    const other = [...pointers.values()].find((each) => each !== before);
    pointers.set(event.pointerId, event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const [right, down] = [before.clientX - event.clientX, before.clientY - event.clientY];
    drag.moved ||= apart(event, drag.start) > 8;
    if (other) {
      viewport.zoom(apart(event, other) / (apart(before, other) || 1), other);
    } else if (drag.cells) {
      if (cell) drag.cells.push(...between(drag.cells.at(-1), cell));
      mark("stroke", drag.cells);
    } else if (drag.fighter) {
      mark("stroke", [cell]);
    } else if (drag.moved) {
      viewport.pan(right, down);
    }
  });

  function release(event) {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    const cell = event.type === "pointerup" ? viewport.cellAt(event) : null;
    if (drag.cells && event.type === "pointerup") stroke([...new Set(drag.cells.map(String))]);
    else if (drag.fighter && cell && `${cell}` !== `${drag.cell}`) stroke([cell], drag.fighter);
    else if (!drag.moved && drag.cell && cell) return act(drag.cell, event.pointerType === "mouse");
    draw();
  }
  svg.addEventListener("pointerup", release);
  svg.addEventListener("pointercancel", release);
  svg.addEventListener("pointerleave", () => showWay(null));
  svg.addEventListener("contextmenu", (event) => event.preventDefault());
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    viewport.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, event);
  });

  function moveCursor([right, down]) {
    const { columns, rows } = viewport.size();
    const [x, y] = cursor ?? cellOf(lastActor) ?? [0, 0];
    cursor = [Math.max(0, Math.min(columns - 1, x + right)), Math.max(0, Math.min(rows - 1, y + down))];
    mark("cursor", [cursor]);
    showWay(cursor);
    viewport.bringIntoSight(cursor);
    const says = byId("cursor-says");
    const name = `${byId("columns").children[cursor[0]].textContent}${cursor[1] + 1}`;
    const there = tokenAt(cursor)?.querySelector("title").textContent;
    says.textContent = there ?? (routes.has(`${cursor}`) ? `${name}, ${says.dataset.lit}` : name);
  }

  const ZOOMS = { in: () => viewport.zoom(1.4), out: () => viewport.zoom(1 / 1.4), fit: viewport.fit };
  const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };

  svg.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (way && event.shiftKey) viewport.pan(way[0] * 80, way[1] * 80);
    else if (way) moveCursor(way);
    else if (event.key in ZOOM_KEYS) ZOOMS[ZOOM_KEYS[event.key]]();
    else if (cursor && !event.repeat && (event.key === "Enter" || event.key === " ")) act(cursor, true);
    else return;
    event.preventDefault();
  });
  svg.addEventListener("blur", () => {
    cursor = null;
    mark("cursor", []);
  });
  svg.parentNode.addEventListener("click", ({ target }) => ZOOMS[target.dataset.zoom]?.());

  byId("brushes")?.addEventListener("change", draw);
  byId("brushes")?.addEventListener("submit", (event) => event.preventDefault());
  byId("paints")?.addEventListener("toggle", ({ target }) => {
    byId("brushes").elements.tool.value = target.open ? "walls" : "play";
    draw();
  });
  document.addEventListener("muster:changed", ({ target }) => {
    if (target.id === "ground" && !pointers.size) viewport.frame();
    if (["choices", "tokens"].includes(target.id) && !pointers.size) draw();
  });
  viewport.frame();
  draw();
})();
