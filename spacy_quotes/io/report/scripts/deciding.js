// What follows when the reader decides who says a quote.

// Without a `name`, the quote's correction is taken back.
function decide(quote, name) {
  const isNeighbour = selection.isQueue && editor.open && quote.id !== state.quote;
  editor.close();
  correct(quote, name);
  showChange(quote);
  if (isNeighbour) enterQuotes();
  else goTo((selection.isQueue && name !== undefined && nextInQueue(quote)) || quote);
}

const nextInQueue = (quote) =>
  selection.listed.slice(selection.indexOf.get(quote)).find((each) => !edits.has(each));

function undo() {
  const quote = undoLast();
  if (!quote) return say("There is no change to undo.");
  showChange(quote);
  goTo(quote);
}

function showChange(quote) {
  redrawRows(
    [...sheet.children]
      .filter(({ row }) => row.doc === quote.doc)
      .filter((node) => partsOf(quote.id, node).length),
  );
  selection.count();
  drawControls();
  say(`${edits.has(quote) ? "Corrected" : "Undone"}: ${verdictName(quote.verdict)}`);
}
