// Comparing words whatever their case, accents and apostrophes.

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad]*(?:['’‘‛`´′＇][\p{L}\p{N}\p{M}]+)*/gu;

const fold = (text) =>
  text
    .replace(/[’‘‛`´′ʼʻ＇]/g, "'")
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase();

const wordsOf = (text) => fold(text).match(WORD) ?? [];

// The same string for two ways of typing a name.
const nameKey = (name) => wordsOf(name).join(" ").replaceAll("'", " ") || name.trim();

// Each word that is searched for must begin a word. "obrien" and "brien" both find O’Brien.
// Other scripts may have no spaces, so there it may stand anywhere.
class Search {
  constructor(typed) {
    this.typed = typed.trim();
    this.terms = wordsOf(typed).map((word) => {
      const letters = [...word].join("'?").replaceAll("'?''?", "'");
      return new RegExp(`(?<![\\p{Script=Latin}\\p{N}])${letters}`, "u");
    });
  }

  // A search without words, such as for an emoji, goes by its characters.
  isIn(...foldedTexts) {
    if (!this.terms.length) return foldedTexts.some((text) => text.includes(fold(this.typed)));
    return this.terms.every((term) => foldedTexts.some((text) => term.test(text)));
  }

  // The text as strings and elements, with the words that were searched for picked out.
  highlight(text) {
    const parts = [];
    let position = 0;
    for (const { 0: word, index } of this.terms.length ? text.matchAll(WORD) : []) {
      if (!this.terms.some((term) => term.test(fold(word)))) continue;
      parts.push(text.slice(position, index), element("b", "hit", word));
      position = index + word.length;
    }
    return [...parts, text.slice(position)];
  }
}
