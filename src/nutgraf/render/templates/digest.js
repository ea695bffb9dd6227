// The digest's Find, and its "Copy all".

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
// Such scripts have no edges of words to go by, and Korean joins a particle to a name.
const NO_EDGES = `${UNSPACED}\\p{sc=Hangul}`;
const LETTER = `(?![${NO_EDGES}])[\\p{L}\\p{N}]`;

// A test of whether a text has each word of a search, as a whole word.
function wholeWords(search) {
  const hasNoEdge = new RegExp(`[${NO_EDGES}]`, "u");
  const patterns = wordsOfSearch(search).map((word) => {
    const escaped = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    return new RegExp(hasNoEdge.test(word) ? escaped : `(?<!${LETTER})${escaped}(?!${LETTER})`, "u");
  });
  return (text) => {
    const searched = searchable(text);
    return patterns.every((pattern) => pattern.test(searched));
  };
}

document.getElementById("find")?.addEventListener("input", (event) => {
  const matches = wholeWords(event.target.value);
  const lines = all(".contents li");
  for (const line of lines) {
    const story = document.getElementById(line.dataset.story);
    const said = story ? all(".said", story).map((part) => part.textContent) : [];
    const headline = line.querySelector(".name bdi").textContent;
    line.hidden = !matches([line.dataset.words, headline, ...said].join(" "));
    if (story) story.hidden = line.hidden;
  }
  const shown = lines.filter((line) => !line.hidden).length;
  const isFiltered = shown < lines.length;
  document.body.classList.toggle("filtered", isFiltered);
  event.target.nextElementSibling.textContent = isFiltered ? `${shown} of ${lines.length}` : "";
});

// From the parts that render/digest_copies.py makes. `kind` is "plain", or "marked" with sources.
function pastedDigest(whole, stories, kind) {
  let text = whole.title;
  let before = {};
  for (const story of stories) {
    const opensSection = story.section !== before.section;
    if (opensSection) text += story.section;
    if (opensSection || story.topic !== before.topic) text += story.topic;
    text += story[kind];
    before = story;
  }
  if (kind === "marked") text += whole.sources + stories.map((story) => story.sources).join("");
  return text.trimStart();
}

document.getElementById("copy-all")?.addEventListener("click", async (event) => {
  const kind = event.target.dataset.copyAll;
  if (!kind) return;
  const tools = event.currentTarget;
  const whole = JSON.parse(tools.dataset.whole);
  const stories = all(".story:not([hidden])").map((story) => JSON.parse(story.dataset.pasted));
  const inForm = (form) => pastedDigest(whole[form], stories.map((story) => story[form]), kind);
  const pasted = { text: inForm("text"), html: inForm("html") };
  const said = stories.length ? await copy([pasted], "text") : "There is nothing to copy.";
  tools.querySelector("[role=status] bdi").textContent = said;
});
