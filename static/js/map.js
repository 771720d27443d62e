// Turns pointer and keys on the map into selections, and draws what the server says is reachable.
// It serves a fight and a map that is being explored. The tools that draw, measure and select are in map-tools.js.
"use strict";

Muster.setUpMap = (svg) => {
  const { CELL } = Muster;
  const byId = (id) => document.getElementById(id);
  const section = svg.closest("section");
  const [rail, brushes, says] = [section.querySelector(".rail"), byId("brushes"), byId("cursor-says")];
  const [exploring, leads] = ["exploring", "leads"].map((name) => name in section.dataset);
  const mayPlay = brushes?.querySelector("[value=ping]");
  // On Play's stage one frame shows any map, so the map's bar says which.
  const state = () => (exploring ? byId("map-bar").firstElementChild?.dataset : section.dataset) ?? {};
  const viewport = Muster.viewport(svg);
  Muster.bringIntoSight = viewport.bringIntoSight;
  const board = Muster.board(svg);
  const { WAYS, cellOf, tokens, tokenAt, dropped, mark, ring, walk, middle, nameOf, warning, drawWay, nearest, doorNear, pinAt, between } = board;
  const ARROWS = { ArrowUp: WAYS[0], ArrowRight: WAYS[2], ArrowDown: WAYS[4], ArrowLeft: WAYS[6] };
  const NO_WAY = { cells: [], threats: [] };

  let routes = new Map(); // from "x,y" to the way there
  let approach = NO_WAY;
  let chosen = null; // a lit cell that was tapped once
  let carried = null; // the fighter whom the GM is moving
  let cursor = null;
  let painted = null; // where the keyboard's last stroke ended
  let lastActor, lastSeen, lastOwn;

  const mayMove = (token) => leads || (mayPlay && token.dataset.owner === document.body.dataset.person);

  // The control of the tool in use. With none, a tap plays or moves.
  function control() {
    const toggle = rail.querySelector(":checked");
    return toggle && (toggle.dataset.kind ? toggle : brushes.querySelector("[name=tool]:checked"));
  }
  const tool = () => control()?.value ?? (exploring || (leads && byId("pulse").dataset.stage === "muster") ? "move" : "play");
  // "play", "move", "paint" over cells, "tap" on one, or "drawn" by map-tools.js.
  const kind = () => control()?.closest("[data-kind]").dataset.kind ?? tool();
  const paints = () => kind() === "paint";

  let tools;
  function withTools(use) {
    const shared = { ...board, svg, viewport, brushes, state, tool, stroke, ping };
    tools ??= Muster.need(section.dataset.tools).then(() => Muster.mapTools(shared));
    tools.then(use);
  }

  function showWay(cell) {
    drawWay(tool() === "play" ? (routes.get(`${cell}`) ?? routes.get(`${chosen}`) ?? approach) : NO_WAY);
  }

  // Whoever acts, then each cell and foe that the panel's buttons name, the likeliest first.
  function namedCells(start, target) {
    const ends = [...document.querySelectorAll("#strikes [data-way]")].map(({ dataset }) => walk(start, dataset.way).cells.at(-1));
    const foes = [...document.querySelectorAll("#targets [data-pick]")].map(({ dataset }) => cellOf(dataset.pick));
    return [start, cellOf(target), approach.cells.at(-1), ...ends, ...foes].filter(Boolean);
  }

  // A player who explores always has one of their own tokens in hand, and the view follows it.
  function takeOwnToken() {
    if (!cellOf(carried)) carried = tokens().find(mayMove)?.dataset.fighter ?? null;
    if (carried && lastOwn !== (lastOwn = `${cellOf(carried)}`)) viewport.show([cellOf(carried)]);
  }

  function draw() {
    if (exploring && !leads) takeOwnToken();
    const { actor, target, via, routes: listed = "" } = byId("choices")?.dataset ?? {};
    const start = cellOf(actor);
    const ways = start ? listed.split(" ").filter(Boolean).map((way) => walk(start, way)) : [];
    routes = new Map(ways.map((way) => [`${way.cells.at(-1)}`, way]));
    approach = start && via ? walk(start, via) : NO_WAY;
    if (!routes.has(`${chosen}`) || actor !== lastActor) chosen = null;
    const named = start ? namedCells(start, target) : [];
    if (start && `${actor} ${named}` !== lastSeen) viewport.show(named);
    if (actor !== lastActor && document.activeElement !== svg) cursor = null;
    [lastActor, lastSeen] = [actor, `${actor} ${named}`];
    const playing = tool() === "play";
    const ends = (risky) => ways.filter((way) => playing && way.threats.length > 0 === risky).map((way) => way.cells.at(-1));
    mark("lit", ends(false));
    mark("risky", ends(true));
    ring("actor-mark", playing ? actor : carried);
    ring("target-mark", playing && target);
    mark("stroke", [chosen]);
    showWay(null);
    Muster.setIfNew(svg, "data-tool", kind());
    if (byId("step-here")) {
      byId("step-here").hidden = !chosen;
      byId("cell").value = chosen ?? "";
      if (byId("step-risk")) byId("step-risk").textContent = warning(routes.get(`${chosen}`) ?? NO_WAY);
    }
  }

  function stroke(cells, fields = {}) {
    htmx.trigger(brushes, "stroke", { fields: { tool: tool(), cells: cells.join(" "), fighter: "", ...fields } });
    if (leads) carried = null;
  }
  const ping = (cell) => mayPlay && stroke([cell], { tool: "ping" });

  // In a fight the panel's own button does it, at the rules' cost. Only a GM can do without one.
  function useDoor({ door }) {
    const button = door && [...document.querySelectorAll("#choices [name=command]")].find(({ value }) => value.includes(`"${door}"`));
    if (button && !button.disabled && tool() === "play") button.click();
    else if (leads || carried) stroke([], { tool: "door", door, fighter: carried ?? "" });
    else return false;
    return true;
  }
  const revealRoom = (cell) => stroke([cell], { tool: "reveal_room" });

  // A finger is wider than a door's button, and a tap in the dark behind a shut door can only mean the door.
  function pressButtonAt(point, touch) {
    const at = [point.x, point.y];
    const dark = [...svg.querySelectorAll("#fog .dark")].some((each) => each.isPointInFill(Object.assign(svg.createSVGPoint(), { x: at[0], y: at[1] })));
    const eye = nearest("[data-room]", at, 14);
    const door = doorNear(at, touch ? 16 : 13) ?? (dark && nearest("[data-state=closed] use", at, CELL)?.parentNode.dataset);
    if (eye) revealRoom(eye.dataset.room);
    return eye || (door && useDoor(door));
  }

  function openPin(cell) {
    const address = pinAt(cell)?.dataset.opens;
    if (address) Muster.need(section.dataset.notes).then(() => htmx.ajax("GET", address, { source: section }));
  }

  // A mouse or a cursor has shown the path already. A finger has not, so its first tap only previews.
  // So does anybody's, where the path draws a free attack.
  function act(cell, previewed) {
    const token = tokenAt(cell);
    const inTheWay = token && !token.matches(".out") && token.dataset.fighter !== (token.dataset.size && (carried ?? lastActor));
    if (tool() === "move") {
      if (carried && !inTheWay) stroke([cell], { fighter: carried });
      else if (!token) openPin(cell);
      else if (mayMove(token)) carried = token.dataset.fighter === carried ? null : token.dataset.fighter;
    } else if (tool() !== "play") {
      stroke([cell]);
    } else if (routes.has(`${cell}`) && !inTheWay) {
      const confirmed = (previewed && !routes.get(`${cell}`).threats.length) || `${chosen}` === `${cell}`;
      chosen = cell;
      draw();
      if (confirmed) byId("step-here").click();
    } else {
      chosen = null;
      if (token) Muster.pick(token.dataset.fighter);
      else openPin(cell);
    }
    draw();
  }

  const pointers = new Map();
  let drag = null;

  svg.addEventListener("pointerdown", (event) => {
    svg.setPointerCapture(event.pointerId);
    // A phone that was interrupted may never say that a finger was lifted.
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    const cell = event.button === 0 && pointers.size === 1 ? viewport.cellAt(event) : null;
    const token = cell && tokenAt(cell);
    const fighter = token && tool() === "move" && mayMove(token) ? token.dataset.fighter : null;
    const from = event.button === 0 && pointers.size === 1 && kind() === "drawn" && viewport.pointAt(event);
    const mine = (drag = { start: event, cell, fighter, from, cells: cell && paints() ? [cell] : null, moved: pointers.size > 1 });
    // Holding still on an empty cell pings it.
    const isHeld = () => drag === mine && pointers.size && !mine.moved;
    if (cell && !token && !control()) setTimeout(() => isHeld() && ((mine.held = true), ping(cell)), 600);
  });

  svg.addEventListener("pointermove", (event) => {
    const [before, cell] = [pointers.get(event.pointerId), viewport.cellAt(event)];
    const to = viewport.pointAt(event);
    if (!before) return kind() === "drawn" ? withTools((each) => each.hover(to)) : showWay(cell);
    const other = [...pointers.values()].find((each) => each !== before);
    pointers.set(event.pointerId, event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const [right, down] = [before.clientX - event.clientX, before.clientY - event.clientY];
    drag.moved ||= apart(event, drag.start) > 8;
    if (other) {
      viewport.zoom(apart(event, other) / (apart(before, other) || 1), other);
    } else if (drag.from) {
      const { from } = drag;
      if (drag.moved) withTools((each) => each.show(from, to));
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
    const [{ from, moved, held }, to] = [drag, viewport.pointAt(event)];
    if (from && event.type === "pointerup") withTools((each) => (moved ? each.finish(from, to) : each.press(from)));
    else if (drag.cells && event.type === "pointerup") stroke([...new Set(drag.cells.map(String))]);
    else if (cellOf(drag.fighter) && cell && `${cell}` !== `${drag.cell}`) stroke([dropped(drag.fighter, drag.cell, cell)], { fighter: drag.fighter });
    else if (moved || held || (["play", "move"].includes(kind()) && event.button === 0 && pressButtonAt(to, event.pointerType !== "mouse"))) return draw();
    else if (drag.cell && cell) return act(drag.cell, event.pointerType === "mouse");
    draw();
  }
  svg.addEventListener("pointerup", release);
  svg.addEventListener("pointercancel", release);
  svg.addEventListener("pointerleave", () => showWay(null));
  svg.addEventListener("contextmenu", (event) => event.preventDefault());
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A wheel sends one large step a notch, and a trackpad many small ones. A pinch comes as smaller still, with Ctrl.
    const notches = event.deltaY / (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 3 : event.ctrlKey ? 14 : 100);
    viewport.zoom(1.15 ** -Math.max(-1, Math.min(1, notches)), event);
  });

  const home = () => cellOf(carried) ?? cellOf(lastActor) ?? cellOf(svg.querySelector(".token")?.dataset.fighter) ?? [0, 0];

  function point([x, y], [right, down] = [0, 0]) {
    // A wall runs between corners, of which there is one more each way.
    const corners = control()?.closest("[data-corners]") ? 1 : 0;
    const { columns, rows } = viewport.size();
    cursor = [Math.max(0, Math.min(columns - 1 + corners, x + right)), Math.max(0, Math.min(rows - 1 + corners, y + down))];
    mark("cursor", [cursor.map((value) => value - corners / 2)]);
    if (kind() === "drawn") withTools((each) => each.hover(cursorPoint()));
    showWay(cursor);
    viewport.bringIntoSight(cursor);
    const centre = Object.assign(svg.createSVGPoint(), { x: middle(cursor)[0], y: middle(cursor)[1] });
    const layers = [...svg.querySelectorAll("#ground > path, #fog > path")].filter((layer) => layer.isPointInFill(centre));
    const [token, way] = [tokenAt(cursor), tool() === "play" && routes.get(`${cursor}`)];
    says.textContent = [
      token?.querySelector("title").textContent ?? `${byId("columns").children[Math.min(cursor[0], columns - 1)].textContent}${cursor[1] + 1}`,
      token && byId(`card-${token.dataset.fighter}`)?.querySelector(".side").textContent,
      ...layers.map((layer) => says.dataset[layer.classList[0]]),
      svg.querySelector(`.labels [x="${centre.x}"][y="${centre.y}"]`)?.textContent,
      pinAt(cursor)?.textContent,
      says.dataset[`${doorNear(middle(cursor), CELL)?.state}Door`],
      way && says.dataset.lit,
      way && warning(way),
      way?.threats?.length && `${chosen}` === `${cursor}` && says.dataset.again,
      carried && `${says.dataset.carried}: ${nameOf(carried)}`,
    ].filter(Boolean).join(", ");
  }

  function toNextFighter(back) {
    const cells = [...new Set([...svg.querySelectorAll(".token")].map((token) => token.dataset.cell))];
    if (back) cells.reverse();
    if (cells.length) point(cells[(cells.indexOf(`${cursor}`) + 1) % cells.length].split(",").map(Number));
  }

  function cursorPoint() {
    const [x, y] = control().closest("[data-corners]") ? cursor.map((value) => value * CELL) : middle(cursor);
    return { x, y };
  }

  // By the key's place, for a Russian layout too.
  const LETTERS = {
    KeyD: () => useDoor(doorNear(middle(cursor), CELL) ?? { door: "" }),
    KeyP: () => ping(cursor),
    KeyR: () => leads && revealRoom(cursor),
  };

  function press(line) {
    const at = kind() === "drawn" && cursorPoint();
    if (at) return withTools((each) => each.press(at));
    if (line && paints() && painted) stroke([painted, ...between(painted, cursor)]);
    else act(cursor, true);
    painted = paints() ? cursor : null;
    if (tool() === "move" || routes.get(`${cursor}`)?.threats.length) point(cursor);
  }

  const ZOOMS = { in: () => viewport.zoom(1.4), out: () => viewport.zoom(1 / 1.4), fit: viewport.fit };
  const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };

  svg.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if ((event.ctrlKey || event.metaKey) && event.code === "KeyZ" && !event.shiftKey) byId("undo-change")?.click();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (way && event.shiftKey) viewport.pan(way[0] * 80, way[1] * 80);
    else if (way) point(cursor ?? home(), way);
    else if (event.key in ZOOM_KEYS) ZOOMS[ZOOM_KEYS[event.key]]();
    else if (event.key === "Home") point(home());
    // By the key's place too, for a Russian layout.
    else if (event.code === "KeyN" || event.key === "n") toNextFighter(event.shiftKey);
    else if (cursor && !event.repeat && event.code in LETTERS) LETTERS[event.code]();
    else if (cursor && !event.repeat && (event.key === "Enter" || event.key === " ")) press(event.shiftKey);
    else if (cursor && event.key === "Escape") {
      carried = chosen = null;
      changeTool();
      point(cursor);
    } else return;
    event.preventDefault();
  });
  svg.addEventListener("focus", () => svg.matches(":focus-visible") && point(cursor ?? home()));
  svg.addEventListener("blur", () => {
    mark("cursor", []);
    says.textContent = "";
  });
  rail.addEventListener("click", ({ target }) => ZOOMS[target.closest("button")?.dataset.zoom]?.());

  // A button that moves a fighter before the blow shows its own way.
  for (const kind of ["pointerover", "focusin"]) {
    byId("decision")?.addEventListener(kind, ({ target }) => {
      const [way, start] = [target.closest("[data-way]")?.dataset.way, cellOf(lastActor)];
      if (way !== undefined && start) drawWay(walk(start, way));
      else showWay(null);
    });
  }

  // One tool at a time.
  rail.addEventListener("change", ({ target }) => {
    for (const each of rail.querySelectorAll("input")) each.checked &&= each === target;
    for (const palette of brushes.querySelectorAll("fieldset")) {
      palette.hidden = !(target.checked && palette.dataset.of === target.id);
      if (!palette.hidden && !palette.querySelector("[name=tool]:checked")) palette.querySelector("[name=tool]")?.click();
    }
    changeTool();
  });
  function changeTool() {
    if (tools || kind() === "drawn") withTools((each) => each.clear());
    draw();
  }
  brushes?.addEventListener("change", ({ target }) => {
    if (target.closest("#fog_settings")) stroke([], { tool: "fog" });
    else if (target.name === "tool") changeTool();
  });
  brushes?.addEventListener("submit", (event) => event.preventDefault());
  brushes?.addEventListener("htmx:configRequest", ({ detail }) => {
    const pings = detail.triggeringEvent.detail.fields.tool === "ping";
    detail.path = `${state().address}${pings ? "ping" : "stroke"}/`;
  });

  // The ping that was there when the map came is an old one.
  let { address, fight } = state();
  let lastPing = byId("pings").firstElementChild?.id;
  function showPing() {
    const fresh = byId("pings").firstElementChild;
    if (lastPing === (lastPing = fresh?.id) || !fresh || address !== state().address) return;
    fresh.classList.add("fresh");
    viewport.bringIntoSight(fresh.dataset.cell.split(",").map(Number));
    Muster.say(fresh.dataset.says);
  }

  // A map opens on the party, or else on a pin for the players.
  function showParty() {
    const cell = cellOf(carried ?? svg.querySelector(".token.side-0")?.dataset.fighter) || svg.querySelector(".pin:not(.private)")?.dataset.cell.split(",").map(Number);
    viewport.reset(cell ? [cell] : []);
  }

  function followBar() {
    if (address !== state().address) showParty();
    else if (!leads && !fight && state().fight) location.assign(state().fight);
    ({ address, fight } = state());
  }

  section.addEventListener("muster:changed", ({ target: { id } }) => {
    if (id === "pings") showPing();
    // A class, since a :has() would restyle every face at each change.
    if (id === "ground") byId("fighters")?.classList.toggle("without-map", !byId("turf"));
    if (id === "ground" && !pointers.size) viewport.frame();
    if (id === "tokens" && !pointers.size) draw();
    if (id === "tokens") tools?.then((each) => each.redraw());
  });
  byId("map-bar")?.addEventListener("muster:changed", followBar);
  byId("decision")?.addEventListener("muster:changed", ({ target }) => target.id === "choices" && !pointers.size && draw());
  viewport.frame();
  draw();
  if (exploring) showParty();
};

// Play's stage can gain a map at any time.
(() => {
  let svg;
  const look = () => svg !== (svg = document.getElementById("map")) && svg && Muster.setUpMap(svg);
  document.addEventListener("muster:changed", look);
  look();
})();
