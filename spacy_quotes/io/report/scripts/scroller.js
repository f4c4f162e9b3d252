// Draws the rows around the reading place, and more on either side as the reader scrolls. So any
// place in a novel or an archive opens at once.

const ROWS_AT_A_TIME = 20;
const NEAR = 1500; // pixels beyond the screen that are kept drawn
const REST = 120; // milliseconds without scrolling, after which the place is noted
const sheet = byId("rows");

let rows = [];
let firstDrawn = 0; // the index of the sheet's first row
let placedAt = 0; // a scroll position that the page chose, and not the reader
let restTimer;

const topEdge = () => byId("toolbar").getBoundingClientRect().bottom;
const topOf = (node) => node.getBoundingClientRect().top;
const drawRow = (row) => Object.assign(row.draw(row), { row });

// The row that holds the place, or else the next one.
function rowIndex(place) {
  if (!place) return 0;
  if (selection.isQueue)
    return Math.max(
      rows.findIndex((row) => row.doc === place.doc && row.start === place.start),
      0,
    );
  const index = firstWhere(rows, (row) => !isBefore(row, place));
  const [previous, next] = [rows[index - 1], rows[index]];
  const isExact = next && !isBefore(place, next);
  const isInside = previous?.doc === place.doc && previous.end > place.start;
  return !next || (isInside && !isExact) ? index - 1 : index;
}

function drawAt(place) {
  firstDrawn = Math.max(rowIndex(place), 0);
  sheet.replaceChildren(...rows.slice(firstDrawn, firstDrawn + ROWS_AT_A_TIME).map(drawRow));
  const first = sheet.firstChild;
  scrollTo(0, 0);
  drawNear();
  if (first && place) {
    const isSameRow = first.row.doc === place.doc && first.row.start === place.start;
    scrollBy(0, topOf(first) - topEdge() + (isSameRow ? place.pixels : 0));
    drawNear();
  }
  placedAt = scrollY;
}

function drawNear() {
  const stop = () => firstDrawn + sheet.childElementCount;
  while (stop() < rows.length && sheet.getBoundingClientRect().bottom < innerHeight + NEAR) {
    sheet.append(...rows.slice(stop(), stop() + ROWS_AT_A_TIME).map(drawRow));
  }
  while (firstDrawn > 0 && topOf(sheet) > -NEAR) {
    const from = Math.max(firstDrawn - ROWS_AT_A_TIME, 0);
    holdingStill(sheet.firstChild, () =>
      sheet.prepend(...rows.slice(from, firstDrawn).map(drawRow)),
    );
    firstDrawn = from;
  }
}

// Changes the sheet without moving what is on the screen.
function holdingStill(node, change) {
  const [row, top, wasPlaced] = [node.row, topOf(node), scrollY === placedAt];
  change();
  scrollBy(0, topOf(node.isConnected ? node : nodeOf(row)) - top);
  if (wasPlaced) placedAt = scrollY;
}

const nodeOf = (row) => [...sheet.children].find((node) => node.row === row);

function topNode() {
  const edge = topEdge();
  return sheet.children[
    firstWhere(sheet.children, (node) => node.getBoundingClientRect().bottom > edge + 1)
  ];
}

function redrawRows(nodes) {
  if (!nodes.length) return;
  holdingStill(topNode() ?? nodes[0], () =>
    nodes.forEach((node) => node.replaceWith(drawRow(node.row))),
  );
}

// A place that the reader has not scrolled from is kept, though this view may have no row at it.
function notePlace() {
  clearTimeout(restTimer);
  if (scrollY !== placedAt) recordPlace();
}

function recordPlace() {
  const node = topNode();
  if (!node) return;
  placedAt = scrollY;
  setState({ [placeKey()]: writePlace(node.row, topEdge() - topOf(node)) });
  markContents();
}

history.scrollRestoration = "manual";
addEventListener("scroll", () => {
  drawNear();
  clearTimeout(restTimer);
  restTimer = setTimeout(notePlace, REST);
});
addEventListener("resize", () => drawNear());
addEventListener("beforeprint", () => {
  const all = document.createDocumentFragment();
  rows.forEach((row) => all.append(drawRow(row)));
  notePlace();
  firstDrawn = 0;
  sheet.replaceChildren(all);
});
addEventListener("afterprint", () => drawAt(readPlace(state[placeKey()])));
