// Pans and zooms the map. Positions are in the SVG's own units, 40 to a cell.
"use strict";

Muster.CELL = 40;
// Setting an attribute redraws the map even if its value is the same.
Muster.setIfNew = (element, name, value) => element.getAttribute(name) === value || element.setAttribute(name, value);

Muster.viewport = (svg) => {
  const { CELL } = Muster;
  const MARGIN = 22;
  // The smallest cell that a thumb can pick, and the largest that is worth showing, as pixels to a unit.
  const [THUMB, ROOMY] = [0.7, 1.6];
  let view = { x: 0, y: 0, scale: 1 };
  let steered = false;
  let followed = null;
  // Measuring it at each change would make the browser lay the page out.
  let room = { width: svg.clientWidth, height: svg.clientHeight };

  function size() {
    const { width = 0, height = 0 } = document.getElementById("turf")?.dataset ?? {};
    return { columns: Number(width), rows: Number(height) };
  }

  const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
  const fitting = (width, height) => Math.min(room.width / width, room.height / height, ROOMY);
  const wholeScale = () => fitting(size().columns * CELL + 1.5 * MARGIN, size().rows * CELL + 1.5 * MARGIN);

  // A map that fits stays in the middle; a larger one cannot be dragged out of sight.
  function within(centre, seen, cells) {
    const [first, last] = [-MARGIN, cells * CELL + MARGIN / 2];
    return seen >= last - first ? (first + last) / 2 : clamp(centre, first + seen / 2, last - seen / 2);
  }

  function look({ x, y, scale }) {
    if (!room.width || !room.height) return;
    scale = clamp(scale, wholeScale(), 3);
    const [width, height] = [room.width / scale, room.height / scale];
    view = { x: within(x, width, size().columns), y: within(y, height, size().rows), scale };
    Muster.setIfNew(svg, "viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  }

  function steer(change) {
    steered = true;
    look({ ...view, ...change });
  }

  function pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  }

  function bringIntoSight(cell) {
    const near = (centre, place, pixels) => {
      const [middle, reach] = [(place + 0.5) * CELL, Math.max(0, pixels / view.scale / 2 - 1.5 * CELL)];
      return clamp(centre, middle - reach, middle + reach);
    };
    followed = cell;
    look({ ...view, x: near(view.x, cell[0], room.width), y: near(view.y, cell[1], room.height) });
  }

  // Until somebody steers: the whole map, or where its cells would be too small, the fighters.
  function frame() {
    if (steered) return look(view);
    const box = document.getElementById("tokens").getBBox();
    // A mouse can pick a cell far smaller than a thumb can.
    if (matchMedia("(pointer: fine)").matches && wholeScale() > THUMB / 2) return look({ ...view, scale: 0 });
    const crowd = Math.min(THUMB, fitting(box.width + CELL, box.height + CELL));
    const scale = box.width ? Math.max(crowd, 0.8 * THUMB) : 0;
    look({ x: box.x + box.width / 2, y: box.y + box.height / 2, scale });
    if (followed) bringIntoSight(followed);
  }
  new ResizeObserver(() => {
    room = { width: svg.clientWidth, height: svg.clientHeight };
    frame();
  }).observe(svg);

  return {
    size,
    frame,
    cellAt(event) {
      const point = pointAt(event);
      const [x, y] = [Math.floor(point.x / CELL), Math.floor(point.y / CELL)];
      return x >= 0 && y >= 0 && x < size().columns && y < size().rows ? [x, y] : null;
    },
    pan: (right, down) => steer({ x: view.x + right / view.scale, y: view.y + down / view.scale }),
    fit: () => steer({ scale: 0 }),
    zoom(factor, about) {
      const scale = clamp(view.scale * factor, wholeScale(), 3);
      const fixed = about ? pointAt(about) : view;
      const shrink = view.scale / scale;
      steer({ x: fixed.x + (view.x - fixed.x) * shrink, y: fixed.y + (view.y - fixed.y) * shrink, scale });
    },
    bringIntoSight,
  };
};
