// The corrections file. It has those that the results already had too, so it can replace the old.

const FILE_NAME = "corrections.jsonl";
const NEIGHBOURS = 10; // words on either side of a quote
const MOST_NEIGHBOURS = 320;
const LONG_WORD = 30; // characters

function saveCorrections(earlierLines = []) {
  const own = quotes.filter(isCorrected);
  // What this report has said of a quote before gives way, also where the reader has undone it.
  const ours = new Set([...own, ...saved.keys()].map((quote) => subjectOf(correctionLine(quote))));
  const kept = earlierLines.filter((line) => line.trim() && !ours.has(subjectOf(line)));
  const text = [...kept, ...own.map(correctionLine)].map((line) => `${line}\n`).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: FILE_NAME }).click();
  markSaved();
  const others = kept.length ? ", after the earlier ones" : "";
  say(`${counted(own.length, "correction")} saved as ${FILE_NAME}${others}.`);
}

// Which quote a line is about. A file that is laid out otherwise stays as it is.
function subjectOf(line) {
  try {
    const { id, text, before, after } = JSON.parse(line);
    return JSON.stringify([id, text, before, after]);
  } catch {
    return null;
  }
}

// An earlier file may be for other documents too. A later line wins, so ours come last.
async function saveWithEarlier(file) {
  const text = await file.text();
  if (/^\s*($|[[{])/.test(text) && !/[\0\ufffd]/.test(text)) saveCorrections(text.split(/\r?\n/));
  else say(`Nothing was saved: ${file.name} is not a corrections file in UTF-8.`);
}

function correctionLine(quote) {
  const { speaker } = quote.verdict;
  const verdict = speaker ? { speaker: speaker.name } : { not_quote: true };
  return JSON.stringify({
    id: quote.doc.id,
    text: quote.text,
    ...verdict,
    ...tellingNeighbours(quote),
  });
}

// Where a refrain repeats its neighbours too, more of them are needed.
function tellingNeighbours(quote) {
  const keyOf = (each) => (each.wording ??= nameKey(each.text));
  let twins = quote.doc.quotes.filter((other) => other !== quote && keyOf(other) === keyOf(quote));
  for (let count = NEIGHBOURS; ; count *= 2) {
    const own = neighbours(quote, count);
    const isAlike = (other, side) => nameKey(other[side]) === nameKey(own[side]);
    twins = twins.filter((twin) =>
      ["before", "after"].every((side) => isAlike(neighbours(twin, count), side)),
    );
    if (!twins.length || count >= MOST_NEIGHBOURS) return own;
  }
}

function neighbours({ doc, start, end }, count) {
  const reach = count * LONG_WORD;
  const split = (from, to) =>
    doc.text.slice(Math.max(from, 0), to).toWellFormed().trim().split(/\s+/);
  return {
    before: split(start - reach, start)
      .slice(-count)
      .join(" "),
    after: split(end, end + reach)
      .slice(0, count)
      .join(" "),
  };
}
