// All that the reader has chosen stands in the address, so that reload, Back and bookmarks keep it.

const VIEWS = ["text", "quotes", "doubtful"];
const NO_FILTERS = { search: "", person: "", types: TYPES.join(), least: "0", corrected: "" };
const DEFAULTS = {
  view: "text",
  ...NO_FILTERS,
  at: "", // the reading place: a document's number, an offset and pixels, with dots between
  queue: "", // the same for the doubtful quotes, whose order is their own
  quote: "", // the id of the quote that next and previous start from
};

let state = DEFAULTS;

const placeKey = (view = state.view) => (view === "doubtful" ? "queue" : "at");

// An address may be mistyped, or older than the report.
function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  state = Object.fromEntries(
    Object.keys(DEFAULTS).map((key) => [key, given.get(key) ?? DEFAULTS[key]]),
  );
  if (!VIEWS.includes(state.view)) state.view = DEFAULTS.view;
  if (!people.has(state.person)) state.person = "";
  state.types = TYPES.filter((type) => state.types.split(",").includes(type)).join();
  state.least = String(Math.min(Math.max(parseInt(state.least) || 0, 0), 100));
}

// `isStep` says that Back is to undo the change.
function setState(changes, isStep = false) {
  state = { ...state, ...changes };
  const chosen = Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key]);
  try {
    history[isStep ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams(chosen)}`);
  } catch {
    // A mail program's preview has no history, and Safari limits how often it changes.
  }
}

const writePlace = ({ doc, start }, pixels = 0) => `${doc.number}.${start}.${Math.round(pixels)}`;

function readPlace(written) {
  const [number, start, pixels] = written.split(".").map((part) => parseInt(part) || 0);
  return documents[number] && written
    ? { doc: documents[number], start: start ?? 0, pixels: pixels ?? 0 }
    : null;
}

const isBefore = (a, b) => (a.doc.number - b.doc.number || a.start - b.start) < 0;
