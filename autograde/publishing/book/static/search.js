// The search page. SECTIONS comes from search.py, and Stemmer from Sphinx.
const MOST = 40;
const MATHS = /(\\\(.*?\\\))/;

// The start that a word shares with its stem, so that "residuals" finds "residual".
function root(word) {
  const stem = new Stemmer().stemWord(word);
  let length = 0;
  while (length < stem.length && stem[length] === word[length]) length++;
  return length >= 4 ? word.slice(0, length) : word;
}

// A word must start where a word does, except in scripts that put no spaces between them.
function pattern(text) {
  const start = /^[a-z0-9]/.test(text) ? "(?<![a-z0-9])" : "";
  const end = /^[a-z0-9]{1,2}$/.test(text) ? "(?![a-z0-9])" : "";
  return new RegExp(start + text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + end, "i");
}

// Spellings that differ only in form are one word: R² and R^2, α and alpha, -ize and -ise.
const SIGNS = { α: "alpha", β: "beta", ε: "epsilon", η: "eta", θ: "theta", κ: "kappa", λ: "lambda", σ: "sigma", τ: "tau", χ: "chi", "∇": "nabla", "∂": "partial", "∑": "sum" };
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}^]/gu, "")
    .replaceAll("’", "'")
    .replace(/[α-ω∇∂∑]/g, (letter) => SIGNS[letter] ?? letter)
    .replace(/iz(?=e|ing|ation)/g, "is");

function search(words, phrase) {
  const count = (text) => words.filter((word) => word.test(plain(text))).length;
  const all = (text) => count(text) === words.length;
  const score = ({ text, terms }) => count(text) + 2 * all(terms) + 2 * phrase.test(plain(text));
  return SECTIONS.filter(({ blocks }) => all(blocks.map(({ text }) => text).join(" ")))
    .map((section) => {
      const [heading, ...rest] = section.blocks;
      const hits = rest.filter(({ text }) => count(text)).sort((a, b) => score(b) - score(a));
      const shown = hits[0] ?? rest[0] ?? heading;
      // A title says most, above all a chapter's own, and so does a glossary entry of just that name.
      const titled = all(section.title) * (section.title === section.chapter ? 7 : 3);
      const named = shown.text.split(/ · |[；（）]/).some((part) => plain(part).toLowerCase() === typed.join(" "));
      const rank = score(shown) + titled + 3 * (named && !rest.length) + Math.min(hits.length, 9) / 10;
      return { section, shown, rank, target: hits[0] ?? heading };
    })
    .sort((a, b) => b.rank - a.rank);
}

// About three lines around the first match. A formula is never cut.
function excerpt(text, words) {
  const tokens = text.match(/(?:\\\(.*?\\\)|\S)+/g);
  const matches = (token) => words.some((word) => word.test(plain(token)));
  const from = Math.max(0, tokens.findIndex(matches) - 20);
  const paragraph = document.createElement("p");
  if (from) paragraph.append("… ");
  for (const token of tokens.slice(from, from + 50)) {
    const piece = document.createElement(matches(token) ? "mark" : "span");
    piece.className = MATHS.test(token) ? "" : "mathjax_ignore";
    piece.textContent = token;
    paragraph.append(piece, " ");
  }
  if (from + 50 < tokens.length) paragraph.append("…");
  return paragraph;
}

const query = new URLSearchParams(location.search).get("q") ?? "";
const typed = plain(query).toLowerCase().split(/[\s,;?"“”]+/).filter(Boolean);
const telling = typed.filter((word) => ![...stopwords].includes(word));
const words = (telling.length ? telling : typed).map((word) => pattern(root(word)));
document.querySelector(".bd-search-container input").value = query;
if (words.length) {
  const results = search(words, pattern(typed.join(" ")));
  for (const { section, shown, target } of results.slice(0, MOST)) {
    const link = document.createElement("a");
    link.href = `${section.page}.html#${target.id}`;
    link.textContent = [...new Set([section.chapter, section.title])].join(" › ");
    const item = document.createElement("li");
    item.append(link, excerpt(shown.text, words));
    document.getElementById("results").append(item);
  }
  const more = results.length > MOST ? ` These are the best ${MOST}.` : "";
  document.getElementById("found").textContent = results.length
    ? `Found in ${results.length} ${results.length === 1 ? "section" : "sections"}.${more}`
    : "No section has all of those words. Try fewer, or look in the glossary.";
}
