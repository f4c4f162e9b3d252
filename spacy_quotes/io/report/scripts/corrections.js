// The reader's corrections. The browser keeps them by document and offsets, without any of the
// text, so that they outlast a reload and a report that is made again with more documents.

const STORED = "spacy-quotes ";
const NO_QUOTE = ""; // in place of a speaker's name
const edits = new Map(); // the name that the reader has given each quote
const saved = new Map(); // the name in the last saved file, or null once a file has withdrawn it
const undoable = [];
let isStorageWorking = true;

const storageKey = (quote) => `${STORED}${quote.doc.key} ${quote.start} ${quote.end}`;
const touched = () => [...new Set([...edits.keys(), ...saved.keys()])];
const hasUnsaved = () =>
  touched().some((quote) => edits.get(quote) !== (saved.get(quote) ?? undefined));

// The name that a correction had given the quote before this report was made.
const earlierName = ({ found }) =>
  found.evidence === CORRECTION ? (found.speaker?.name ?? NO_QUOTE) : null;

// `name` is undefined to take a correction back.
function correct(quote, name) {
  undoable.push([quote, edits.get(quote)]);
  applyEdit(quote, name);
  store(quote);
}

function undoLast() {
  const [quote, name] = undoable.pop() ?? [];
  if (!quote) return null;
  applyEdit(quote, name);
  store(quote);
  return quote;
}

function markSaved() {
  for (const quote of touched()) {
    saved.set(quote, edits.get(quote) ?? null);
    store(quote);
  }
}

function applyEdit(quote, name) {
  if (name === undefined) {
    edits.delete(quote);
    quote.verdict = quote.found;
    return;
  }
  edits.set(quote, name);
  const speaker = name !== NO_QUOTE && speakerCalled(name, quote);
  quote.verdict = speaker
    ? { speaker, guess: speaker, percent: 100, evidence: CORRECTION }
    : REJECTED;
}

function store(quote) {
  const entry = { name: edits.get(quote), saved: saved.get(quote), earlier: earlierName(quote) };
  try {
    if (edits.has(quote) || saved.has(quote))
      localStorage.setItem(storageKey(quote), JSON.stringify(entry));
    else localStorage.removeItem(storageKey(quote));
  } catch {
    isStorageWorking = false;
  }
}

function loadEdits() {
  try {
    const stored = new Set(Object.keys(localStorage));
    for (const quote of quotes) {
      const entry =
        stored.has(storageKey(quote)) && JSON.parse(localStorage.getItem(storageKey(quote)));
      // A correction that has since come into the results is the later one.
      const holds = entry && [null, entry.earlier].includes(earlierName(quote));
      applyEdit(quote, holds ? entry.name : undefined);
      if (holds && "saved" in entry) saved.set(quote, entry.saved);
    }
  } catch {
    isStorageWorking = false;
  }
}

// As `--corrections` will read the name: the document's speaker who has it, or else a new one.
function speakerCalled(name, { doc, found }) {
  const key = nameKey(name);
  const known = [found.speaker, ...doc.speakers.values()].find(
    (who) => who && nameKey(who.name) === key,
  );
  if (known) return known;
  const fields = { name, named: !/^\p{Ll}/u.test(name), aliases: [] };
  doc.speakers.set(`added ${key}`, { ...fields, person: personCalled(fields) });
  return doc.speakers.get(`added ${key}`);
}

addEventListener(
  "beforeunload",
  (event) => !isStorageWorking && hasUnsaved() && event.preventDefault(),
);
