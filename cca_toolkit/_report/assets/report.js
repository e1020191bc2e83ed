"use strict";
// Whatever came from a paper enters the page as a text node, never as markup.

const byId = (id) => document.getElementById(id);
const styles = new Map(Object.entries(JSON.parse(byId("styles").textContent)));
const panel = byId("panel");
const detailsByPaper = new WeakMap();
let chosen = null;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function coloured(made, label) {
  const [colour, , definition] = styles.get(label) ?? [];
  if (colour) made.style.setProperty("--colour", colour);
  if (definition) made.title = definition;
  return made;
}

// The panel

function detailsOf(paper) {
  if (!detailsByPaper.has(paper)) detailsByPaper.set(paper, JSON.parse(paper.querySelector("script").textContent));
  return detailsByPaper.get(paper);
}

// Offsets count code points, where JavaScript's own count UTF-16 units.
function markedSentence(text, span, cueSpans, label) {
  const letters = Array.from(text);
  const cuts = [...new Set([0, letters.length, ...span, ...cueSpans.flat()])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covers = ([first, last]) => first <= start && end <= last;
    let piece = letters.slice(start, end).join("");
    if (cueSpans.some(covers)) piece = element("u", "", piece);
    return covers(span) ? coloured(element("mark", "", piece), label) : piece;
  });
}

function sentencesOf(citation, sentences, isWanted) {
  return citation.sentences.flatMap((number, index) => {
    const position = index - citation.citance;
    if (!isWanted(position)) return [];
    const cueSpans = citation.cues.filter((cue) => cue[2] === position).map((cue) => cue.slice(3));
    const pieces = markedSentence(sentences[number], position ? [] : citation.span, cueSpans, citation.labels[0]);
    const sentence = element("p", citation.context.includes(position) ? "sentence in-context" : "sentence", ...pieces);
    sentence.dir = "auto";
    return sentence;
  });
}

function scoreRow([label, score], given) {
  const bar = coloured(element("span", "bar"), label);
  bar.style.setProperty("--share", score);
  const name = element("th", "", label);
  name.scope = "row";
  return element("tr", given.includes(label) ? "given" : "", name, element("td", "", bar, score.toFixed(2)));
}

function verdictOf(citation) {
  const chips = citation.labels.flatMap((label) => [coloured(element("span", "chip", label), label), " "]);
  const notes = [citation.section, citation.labelled && "labelled, not predicted", citation.implicit && "no marker"];
  if (citation.criticism) {
    chips.push(element("span", "chip flag", "! Criticism"));
    notes.push(citation.criticism.labelled ? "criticism labelled" : `Weakness ${citation.criticism.score.toFixed(2)}`);
  }
  return [
    element("h2", "", ...(chips.length ? chips : ["No function"])),
    element("p", "note", notes.filter(Boolean).join(" · ")),
  ];
}

function referenceLink(paper, number) {
  const row = byId(`${paper.dataset.anchor}-r${number}`);
  const link = element("a", "", row.querySelector(".name").textContent);
  link.href = `#${row.id}`;
  return element("li", "", link, element("span", "title", row.querySelector("th .title")?.textContent ?? ""));
}

function part(title, ...children) {
  return [element("h3", "", title), ...children];
}

function choose(segment) {
  chosen?.removeAttribute("aria-current");
  chosen = segment;
  panel.querySelector(".controls").hidden = !segment;
  byId("hint").hidden = Boolean(segment);
  if (!segment) return byId("chosen").replaceChildren();

  segment.setAttribute("aria-current", "true");
  const paper = segment.closest(".paper");
  const { citations, sentences } = detailsOf(paper);
  const citation = citations[segment.id];
  const cues = citation.cues.map(([rule, text]) => element("li", "", element("u", "", text), " ", element("span", "note", rule)));
  const scores = citation.scores.map((score) => scoreRow(score, citation.labelled ? [] : citation.labels));
  const context = sentencesOf(citation, sentences, (position) => citation.context.includes(position));
  const around = sentencesOf(citation, sentences, () => true);
  byId("chosen").replaceChildren(
    ...verdictOf(citation),
    ...part("Context", ...context),
    ...part("Cues", cues.length ? element("ul", "", ...cues) : element("p", "note", "No rule matched.")),
    ...(scores.length ? part("The model's scores", element("table", "", ...scores)) : []),
    ...part("Cites", element("ul", "", ...citation.rows.map((number) => referenceLink(paper, number)))),
    ...(around.length > context.length ? [element("details", "", element("summary", "", "The sentences around it"), ...around)] : []),
  );
  panel.scrollTop = 0;
}

function step(from, distance) {
  const segments = [...from.closest(".paper").querySelectorAll(".segment")];
  const next = segments[segments.indexOf(from) + distance];
  if (!next) return null;
  choose(next);
  next.scrollIntoView({ block: "nearest" });
  return next;
}

function close() {
  const last = chosen;
  choose(null);
  last?.focus();
}

byId("previous").addEventListener("click", () => step(chosen, -1));
byId("next").addEventListener("click", () => step(chosen, 1));
byId("close").addEventListener("click", close);

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const segment = event.target.closest?.(".segment");
  const from = segment ?? (panel.contains(event.target) ? chosen : null);
  const distance = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (segment && (event.key === "Enter" || event.key === " ")) {
    choose(segment);
    panel.focus();
  } else if (from && distance) {
    const next = step(from, distance);
    (segment ? next : panel)?.focus();
  } else if (from && event.key === "Escape") {
    close();
  } else {
    return;
  }
  event.preventDefault();
});

// Links within the page. Their target may be folded away or filtered out.

function reveal(target) {
  if (!target) return;
  const folded = target.closest(".folded");
  if (folded) folded.open = true;
  if (target.matches("tr[hidden]")) {
    const section = target.closest(".filtered");
    for (const control of section.querySelectorAll("input, select")) control.value = "";
    filter(section);
  }
  if (target.matches("tr")) for (const evidence of target.querySelectorAll("details")) evidence.open = true;
  if (target.matches(".segment")) choose(target);
}

document.addEventListener("click", (event) => {
  const segment = event.target.closest(".segment");
  const link = event.target.closest('a[href^="#"]');
  const sorter = event.target.closest(".sort");
  if (segment) choose(segment);
  else if (link) reveal(byId(link.hash.slice(1)));
  else if (sorter) sortBy(sorter.closest("th"));
});

// Tables

const collator = new Intl.Collator("en", { numeric: true });

function sortBy(heading) {
  const isNumber = heading.classList.contains("number");
  const was = heading.getAttribute("aria-sort");
  const descending = was ? was === "ascending" : isNumber;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const body = heading.closest("table").tBodies[0];
  const keyed = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: cell.dataset.value ?? cell.textContent.trim() };
  });
  const compare = isNumber ? (a, b) => a - b : collator.compare;
  keyed.sort((a, b) => (descending ? -1 : 1) * compare(a.key, b.key));
  body.append(...keyed.map(({ row }) => row));
}

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function filter(section) {
  const words = plain(section.querySelector("input").value).split(/\s+/).filter(Boolean);
  const kind = section.querySelector("select")?.value;
  const rows = [...section.querySelector("tbody").rows];
  for (const row of rows) {
    // Evidence is left out, since it names other works too.
    const text = plain([...row.querySelectorAll("th, summary, .title")].map((each) => each.textContent).join(" "));
    row.hidden = !words.every((word) => text.includes(word)) || Boolean(kind && !row.dataset.kinds.split(" ").includes(kind));
  }
  section.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

for (const section of document.querySelectorAll(".filtered")) {
  section.addEventListener("input", () => filter(section));
  filter(section);
}

const linked = byId(location.hash.slice(1));
reveal(linked);
linked?.scrollIntoView();
