// The folds, the signs that something scrolls, and printing.
const article = document.querySelector(".bd-article, .bd-search-container");
const all = (selector) => [...article.querySelectorAll(selector)];
const folds = all(".read-on, .question details, .hints details, .solution");

// Choosing an answer opens the part of the lesson that would have given it away.
for (const readOn of all(".question + .read-on")) {
  for (const option of readOn.previousElementSibling.querySelectorAll("details")) {
    option.addEventListener("toggle", () => (readOn.open ||= option.open));
  }
}

if (folds.length) {
  const button = Object.assign(document.createElement("button"), { className: "open-all" });
  let open = false;
  const relabel = () => (button.textContent = `${open ? "Fold" : "Open"} all the answers`);
  button.addEventListener("click", () => {
    open = !open;
    folds.forEach((fold) => (fold.open = open));
    relabel();
  });
  relabel();
  article.querySelector("h1").after(button);
}

// Back, Forward and Reload find the folds as they were, and so the place too.
const visit = `book:${location.pathname}`;
const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
const left = returning && JSON.parse(sessionStorage.getItem(visit));
if (left) all("details").forEach((fold, i) => (fold.open = left.open[i]));
addEventListener("pagehide", () => {
  sessionStorage.setItem(visit, JSON.stringify({ top: scrollY, open: all("details").map(({ open }) => open) }));
});

// Whatever is wider than the page scrolls by itself, says so, and can be reached by keyboard.
function signScrolling() {
  for (const formula of all("span.math")) {
    const room = formula.closest("p, li, td, th, summary, h1, h2, h3")?.clientWidth;
    const width = formula.querySelector("mjx-math")?.offsetWidth;
    formula.classList.toggle("long", Boolean(room) && width > room && !formula.closest("table"));
  }
  for (const box of all("div.math, span.math, .wide, pre, .pst-scrollable-table-container")) {
    const sign = box.previousElementSibling?.matches(".scroll-sign") && box.previousElementSibling;
    const scrolls = box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 1;
    box.classList.toggle("scrolls", scrolls);
    if (scrolls) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
    if (scrolls && !sign) box.insertAdjacentHTML("beforebegin", '<span class="scroll-sign">Scrolls sideways →</span>');
    if (!scrolls && sign) sign.remove();
  }
}

function goToTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  for (let fold = target; (fold = fold?.parentElement.closest("details")); ) fold.open = true;
  signScrolling();
  target?.scrollIntoView({ behavior: "instant" });
}

addEventListener("load", async () => {
  await Promise.all([window.MathJax?.startup?.promise, slidersDrawn]);
  await document.fonts.ready;
  signScrolling();
  new ResizeObserver(() => requestAnimationFrame(signScrolling)).observe(article);
  // Formulas and sliders have changed height since the browser went there.
  if (left) scrollTo({ top: left.top, behavior: "instant" });
  else goToTarget();
  article.classList.add("ready");
});

// Paper is light, and has all of the lesson.
let restore;
function setPrinting(printing) {
  if (printing === Boolean(restore)) return;
  const page = document.documentElement.dataset;
  if (!printing) return (restore = void restore());
  const [theme, closed] = [page.theme, all(".read-on:not([open])")];
  restore = () => {
    page.theme = theme;
    closed.forEach((fold) => (fold.open = false));
  };
  page.theme = "light";
  closed.forEach((fold) => (fold.open = true));
}
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
