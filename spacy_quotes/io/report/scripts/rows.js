// Each view is a list of rows. A row has a place in a document, and is drawn only when it is near.

const CONTEXT = { before: 320, after: 140 }; // characters around a doubtful quote
const HEADING = -1; // where a document's heading stands, before its text

function rowsOfView() {
  if (selection.isQueue) return selection.listed.map((quote) => quoteRow(quote, drawDoubt));
  const listedIn = Map.groupBy(selection.listed, (quote) => quote.doc);
  if (state.view === "text")
    return (selection.narrows ? [...listedIn.keys()] : documents).flatMap(textRows);
  return [...listedIn].flatMap(([doc, own]) => [
    headingRow(doc),
    ...[...Map.groupBy(own, (quote) => chapterAt(doc, quote.start))].flatMap(
      ([chapter, inChapter]) => [
        ...(chapter ? [chapterRow(doc, chapter)] : []),
        ...inChapter.map((quote) => quoteRow(quote, drawListed)),
      ],
    ),
  ]);
}

const headingRow = (doc) => ({ doc, start: HEADING, end: HEADING + 1, draw: drawHeading });
const chapterRow = (doc, { title, start }) => ({
  doc,
  start,
  end: start + 1,
  title,
  draw: drawChapter,
});
const quoteRow = (quote, draw) => ({
  doc: quote.doc,
  start: quote.start,
  end: quote.end,
  quote,
  draw,
});

function textRows(doc) {
  let chapter;
  return (doc.rows ??= [
    headingRow(doc),
    ...doc.paragraphs.flatMap(([start, end]) => {
      const paragraph = { doc, start, end, draw: drawParagraph };
      const previous = chapter;
      chapter = chapterAt(doc, start);
      if (chapter === previous) return paragraph;
      const isTitle = nameKey(doc.text.slice(start, end)) === nameKey(chapter.title);
      const hasQuote = doc.quotes.some((quote) => quote.start < end && quote.end > start);
      return isTitle && !hasQuote
        ? chapterRow(doc, chapter)
        : [chapterRow(doc, chapter), paragraph];
    }),
  ]);
}

function drawHeading({ doc }) {
  const name = element(doc.link ? "a" : "span", "", doc.title);
  if (doc.link) Object.assign(name, { href: doc.link, rel: "noreferrer" });
  name.title = doc.id;
  const facts = dotted(doc.outlet, doc.author, doc.date);
  return element("header", "", element("h2", "", name), facts && element("p", "", facts));
}

const drawChapter = ({ title }) => element("h3", "", title);

function drawParagraph({ doc, start, end }) {
  return passage(doc, start, end, (quote) => !selection.narrows || selection.indexOf.has(quote))[0];
}

function drawListed({ quote }) {
  const text = pieces(quote, (start, end) => mark("quote", quote, start, end));
  const inText = button("link in-text", () => showInText(quote), "In the text");
  return line(element("p", "", ...text, " ", inText), note(quote));
}

function drawDoubt({ doc, quote }) {
  const where = [documents.length > 1 && doc.title, chapterAt(doc, quote.start)?.title];
  const lines = passage(doc, ...contextOf(quote), (each) => each === quote);
  for (const other of lines.flatMap((each) => [...each.querySelectorAll(".note.faint")]))
    other.tabIndex = -1;
  const actions = [
    ...quote.candidates.map((candidate, index) => choice(quote, candidate, index + 1)),
    button("button", () => openEditor(quote), "Someone else…"),
    button("button", () => decide(quote, NO_QUOTE), "Not a quote"),
    edits.has(quote) && button("button", () => decide(quote), "Undo"),
  ];
  const bar = element("div", "actions", ...actions);
  // The queue moves on at once, so the second half of a double click would hit the next quote.
  bar.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  return element(
    "section",
    "",
    element(
      "p",
      "where",
      dotted(...where),
      button("link in-text", () => showInText(quote), "In the text"),
    ),
    ...lines,
    bar,
  );
}

// It ends at spaces, so that no word or emoji is cut.
function contextOf({ doc: { text }, start, end }) {
  const before = text.slice(Math.max(start - CONTEXT.before, 0), start);
  const after = text.slice(end, end + CONTEXT.after);
  return [
    start - (before.length < CONTEXT.before ? before : before.replace(/^\S*\s*/, "")).length,
    end + (after.length < CONTEXT.after ? after : after.replace(/\s*\S*$/, "")).length,
  ];
}
