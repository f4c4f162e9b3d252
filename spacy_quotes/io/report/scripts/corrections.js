// The reader's corrections. The browser keeps them by document and offsets, without any of the
// text, so that they outlast a reload and a report that is made again with more documents.

const STORED = "spacy-quotes ";
const edits = new Map(); // by quote: { name, was, saved }, where no name says that it is no quote
const undoable = [];
const withdrawn = new Set(); // lines of a saved file that no longer hold
let isFileOutdated = false;
let isStorageWorking = true;

const storageKey = (quote) => `${STORED}${quote.doc.key} ${quote.start} ${quote.end}`;
const stateOf = (verdict) =>
  verdict.evidence === CORRECTION ? (verdict.speaker?.name ?? "") : null;
const hasUnsaved = () => isFileOutdated || [...edits.values()].some((edit) => !edit.saved);

// `edit` is undefined to take a correction back.
function correct(quote, edit) {
  undoable.push([quote, edits.get(quote)]);
  setEdit(quote, edit && { ...edit, was: stateOf(quote.found) });
}

function undoLast() {
  const [quote, edit] = undoable.pop() ?? [];
  if (quote) setEdit(quote, edit && { ...edit, saved: false });
  return quote;
}

function setEdit(quote, edit) {
  if (edits.get(quote)?.saved && !edit?.saved) {
    withdrawn.add(correctionLine(quote));
    isFileOutdated = true;
  }
  applyEdit(quote, edit);
  try {
    if (edit) localStorage.setItem(storageKey(quote), JSON.stringify(edit));
    else localStorage.removeItem(storageKey(quote));
  } catch {
    isStorageWorking = false;
  }
}

function applyEdit(quote, edit) {
  if (edit) edits.set(quote, edit);
  else edits.delete(quote);
  if (!edit) quote.verdict = quote.found;
  else if (!edit.name) quote.verdict = REJECTED;
  else {
    const speaker = speakerCalled(edit.name, quote);
    quote.verdict = { speaker, guess: speaker, percent: 100, evidence: CORRECTION };
  }
}

function loadEdits() {
  try {
    const stored = new Set(Object.keys(localStorage));
    for (const quote of quotes) {
      const edit =
        stored.has(storageKey(quote)) && JSON.parse(localStorage.getItem(storageKey(quote)));
      // A correction that has since come into the results is the later one.
      const now = stateOf(quote.found);
      applyEdit(quote, edit && (now === null || now === edit.was) ? edit : undefined);
    }
  } catch {
    isStorageWorking = false;
  }
}

// As `--corrections` will read the name: the document's speaker who has it, or else a new one.
function speakerCalled(name, { doc, found }) {
  const key = nameKey(name);
  const isCalled = (who) => who && !who.pooled && nameKey(who.name) === key;
  const known = [found.speaker, ...doc.speakers.values()].find(isCalled);
  if (known) return known;
  const fields = { name, named: !/^\p{Ll}/u.test(name), aliases: [] };
  const elsewhere = [...people.values()].filter((person) => person.named && isCalled(person));
  const hasBar = fields.named || documents.length === 1;
  const person = elsewhere.length === 1 ? elsewhere[0] : hasBar ? addPerson(fields) : UNNAMED;
  doc.speakers.set(`added ${key}`, { ...fields, person });
  return doc.speakers.get(`added ${key}`);
}

addEventListener(
  "beforeunload",
  (event) => !isStorageWorking && hasUnsaved() && event.preventDefault(),
);
