// Which quotes pass the filters, and in what order the view has them.

class Selection {
  constructor() {
    this.search = new Search(state.search);
    this.person = people.get(state.person);
    this.types = state.types.split(",");
    this.least = Number(state.least);
    this.narrows = Object.keys(NO_FILTERS).some((key) => state[key].trim() !== NO_FILTERS[key]);
    this.isQueue = state.view === "doubtful";
    this.count();
    // The list stays as it is while the reader corrects, so that no quote moves from under them.
    this.listed = this.isQueue ? this.queue() : this.matching;
    this.indexOf = new Map(this.listed.map((quote, index) => [quote, index]));
  }

  count() {
    // The chart shows everyone, so that another person can be chosen.
    this.charted = quotes.filter((quote) => this.passes(quote, quote.verdict));
    this.matching = this.charted.filter((quote) => this.isOfPerson(quote.verdict));
  }

  // A quote that has been corrected here keeps its place, so that the queue can be gone back over.
  queue() {
    const fits = (quote, verdict) => this.passes(quote, verdict) && this.isOfPerson(verdict);
    return quotes
      .filter(
        (quote) =>
          isDoubtful(quote.found) && (fits(quote, quote.found) || fits(quote, quote.verdict)),
      )
      .sort((a, b) => a.found.percent - b.found.percent);
  }

  isOfPerson(verdict) {
    return !this.person || (personOf(verdict) === this.person && !verdict.rejected);
  }

  passes(quote, verdict) {
    if (state.corrected ? !isCorrected(quote) : verdict.rejected) return false;
    if (verdict.percent < this.least || !this.types.includes(quote.type)) return false;
    if (!this.search.typed) return true;
    const names = verdict.guess ? [namesOf(verdict.guess), namesOf(verdict.guess.person)] : [];
    return this.search.isIn((quote.folded ??= fold(quote.text)), ...names);
  }
}

let selection;
