// Drawing the page from the state, at the start and after every change.

let lastControl;

// A run of changes from one `control`, such as the letters of a search, is one step for Back.
function change(changes, control) {
  notePlace();
  setState(changes, !control || control !== lastControl);
  lastControl = control;
  draw();
}

function draw() {
  selection = new Selection();
  rows = rowsOfView();
  drawControls();
  drawEmpty();
  drawAt(readPlace(state[placeKey()]));
}

function drawControls() {
  drawToolbar();
  drawPanel();
}

function drawEmpty() {
  const { narrows, isQueue, search } = selection;
  const what = isQueue ? "doubtful quote" : "quote";
  const hasOtherFilter = byId("chips").childElementCount > 1;
  let message = `There are no ${state.view === "text" ? "documents" : `${what}s`}.`;
  if (search.typed)
    message = `No ${what} matches “${search.typed}”${hasOtherFilter ? " with these filters" : ""}.`;
  else if (narrows) message = `No ${what} passes these filters.`;
  const clear = narrows && button("button", () => removeFilters(NO_FILTERS), "Clear the filters");
  refill(byId("empty"), rows.length ? [] : [message, clear]);
}

function start() {
  lastControl = undefined;
  editor.close();
  readAddress();
  draw();
}

addEventListener("focusout", () => (lastControl = undefined));
addEventListener("popstate", start);
// The report is open in another tab too, and has been corrected there.
addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(STORED)) return;
  notePlace();
  loadEdits();
  draw();
});

if (failures.length) {
  const details = byId("failures");
  details.hidden = false;
  details.firstChild.textContent = `${counted(failures.length, "document")} failed`;
  failures.forEach((failure) => details.lastChild.append(element("li", "", failure)));
}
if (documents.length === 1) document.title += `: ${documents[0].title}`;
loadEdits();
start();
