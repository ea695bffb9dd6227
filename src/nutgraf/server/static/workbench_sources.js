// The right-hand side: the sources, the search in them, and the summary's numbers on them.
const NO_SOURCES = { html: "", sources: [], papers: [] };

async function drawSources(work) {
  const pile = JSON.stringify([work.files, work.removed, work.paper, work.genre]);
  if (pile === drawn.pile) return;
  let answer = NO_SOURCES;
  try {
    if (work.files.length) answer = await ask("sources", work);
  } catch (error) {
    if (!error.mayPass && !error.lost) await drawBareFiles(work);
    throw error;
  }
  const scrolled = document.querySelector(".sources")?.scrollTop;
  const search = byId("search")?.value ?? "";
  byId("side").innerHTML = answer.html;
  byId("sides").dir = answer.direction ?? "ltr";
  if (answer.html) byId("search").value = search;
  drawSearch();
  document.querySelector(".sources")?.scrollTo(0, scrolled);
  drawSubjects(work, answer);
  Object.assign(drawn, { pile, sources: answer.sources, hasNewSources: true, roundsOfOffers: 1 });
}

// When the server refuses the files, as past its limit on size, they can still be removed.
async function drawBareFiles(work) {
  const side = byId("bare-files").content.cloneNode(true);
  const pattern = side.querySelector(".row");
  for (const key of work.files) {
    const name = await nameOfFile(key) ?? "The sample";
    const row = pattern.cloneNode(true);
    row.querySelector(".headline").textContent = name;
    row.querySelector("button").dataset.mark = key;
    row.querySelector("button").ariaLabel = `Remove this source: ${name}`;
    pattern.before(row);
  }
  pattern.remove();
  byId("side").replaceChildren(side);
  Object.assign(drawn, { pile: null, sources: [], hasNewSources: true });
}

// The two menus that depend on the sources: "Read as" and "Summarize".
function drawSubjects(work, { genre, papers, sources }) {
  const isGuessed = genre && !work.genre;
  byId("genre").options[0].text = isGuessed ? `${genre.replace("-", " ")} (a guess)` : "a guess";
  const options = papers.map(([name, title]) => new Option(`one paper, as the others cite it: ${title}`, name));
  byId("paper").replaceChildren(new Option("all the sources together", ""), ...options);
  byId("paper").value = sources.includes(work.paper) ? work.paper : "";
  byId("subject").hidden = !papers.length || (sources.length < 2 && !work.paper);
}

// A source that has matching sentences is opened, and shows those alone.
function drawSearch() {
  const search = byId("search")?.value.trim();
  const isSearching = Boolean(search);
  if (!isSearching && !drawn.isSearching) return;
  drawn.isSearching = isSearching;
  const matches = matcher(search ?? "");
  const showsTitles = byId("side").matches(".takes-titles");
  const rows = all(".row");
  for (const row of rows) {
    row.hidden = !matches(row.firstElementChild.textContent);
    for (const sentence of all(".sentence", row)) {
      const isOffered = showsTitles || !sentence.closest(".title");
      sentence.classList.toggle("found", isSearching && isOffered && matches(sentence.textContent));
    }
    drawExcerpt(row.querySelector(".source"));
  }
  const count = byId("count");
  if (!count) return;
  count.dataset.all ??= count.textContent;
  const found = rows.filter((row) => !row.hidden).length;
  count.textContent = isSearching ? `${found} of ${count.dataset.all}` : count.dataset.all;
}

function drawExcerpt(source) {
  if (!source) return;
  const first = source.querySelector(".found");
  const wasExcerpt = source.matches(".excerpt");
  source.classList.toggle("excerpt", Boolean(first));
  if (first && !wasExcerpt) {
    source.wasOpen = source.open;
    source.open = true;
  }
  if (wasExcerpt && !first) source.open = source.wasOpen;
  if (first) first.tabIndex = 0;
}

// `rows` are the summary's sentences, by their numbers among all the sentences.
function drawNumbers(rows) {
  for (const old of all(".sentence.chosen")) {
    old.classList.remove("chosen");
    delete old.dataset.number;
  }
  for (const old of all(".number", byId("side"))) old.remove();
  for (const [index, row] of rows.entries()) {
    const sentence = byId(`sentence-${row}`);
    sentence.classList.add("chosen");
    sentence.dataset.number = index + 1;
    const number = element("span", { className: "number", textContent: index + 1 });
    sentence.closest(".source").querySelector(".numbers").append(number);
  }
  // Nothing moves under a person who is among the sources.
  if (!document.activeElement.closest(".sources")) putUsedSourcesFirst(rows.length);
}

function putUsedSourcesFirst(sentences) {
  const place = (row) => {
    const number = row.querySelector(".number");
    return number ? Number(number.textContent) : sentences + Number(row.dataset.place);
  };
  const listed = all(".row[data-place]");
  const sorted = listed.toSorted((one, other) => place(one) - place(other));
  if (sorted.some((row, at) => row !== listed[at])) listed[0].parentElement.prepend(...sorted);
}
