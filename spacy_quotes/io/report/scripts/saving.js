// The corrections file. It has those that the results already had too, so it can replace the old.

const FILE_NAME = "corrections.jsonl";
const NEIGHBOURS = 10; // words on either side of a quote
const MOST_NEIGHBOURS = 320;
const LONG_WORD = 30; // characters

function saveCorrections(earlierLines = []) {
  const own = quotes.filter(isCorrected).map(correctionLine);
  const ours = new Set([...own, ...withdrawn]);
  const lines = [...earlierLines.filter((line) => line.trim() && !ours.has(line)), ...own];
  const file = new Blob(
    lines.map((line) => `${line}\n`),
    { type: "application/octet-stream" },
  );
  Object.assign(element("a"), { href: URL.createObjectURL(file), download: FILE_NAME }).click();
  for (const [quote, edit] of edits) setEdit(quote, { ...edit, saved: true });
  isFileOutdated = false;
  say(
    `${counted(own.length, "correction")} saved as ${FILE_NAME}${earlierLines.length ? ", after the earlier ones" : ""}.`,
  );
}

// An earlier file may be for other documents too. A later line wins, so ours come last.
async function saveWithEarlier(file) {
  const text = await file.text();
  if (/^\s*($|[[{])/.test(text) && !/[\0\ufffd]/.test(text)) saveCorrections(text.split(/\r?\n/));
  else say(`Nothing was saved: ${file.name} is not a corrections file in UTF-8.`);
}

function correctionLine(quote) {
  const { rejected, speaker } = quote.verdict;
  const verdict = rejected ? { not_quote: true } : { speaker: speaker.name };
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
