// Without this script the page shows every method. With it, the reader picks two.
const byId = (id) => document.getElementById(id);
const clusters = [...byId("clusters").children];
const sentencesOf = (card) => [...card.querySelectorAll("[data-sentence]")];

// Shows the cards picked, and shades the sentences that only one of those has.
function showCluster(cluster, picked, everyMethod) {
  const cards = [...cluster.querySelectorAll("[data-method]")];
  const cardOf = (method) => cards.find((card) => card.dataset.method === method);
  const two = picked.map(cardOf);
  const shown = everyMethod ? cards.map((_, method) => cardOf(String(method))) : two;
  for (const card of cards) card.hidden = !shown.includes(card);
  cards[0].parentNode.prepend(...shown);

  const chose = new Map(shown.map((card) => [card, sentencesOf(card).map((s) => s.dataset.sentence)]));
  for (const card of shown) {
    for (const sentence of sentencesOf(card)) {
      const shared = shown.some((other) => other !== card && chose.get(other).includes(sentence.dataset.sentence));
      sentence.classList.toggle("alone", chose.size > 1 && !shared);
    }
  }
  const common = chose.get(two[0]).filter((number) => chose.get(two[1]).includes(number)).length;
  const scores = two.map((card) => card.dataset.score);
  cluster.querySelector(".tally").textContent =
    (scores[0] ? `${scores[0]} against ${scores[1]}; ` : "") +
    `${common} sentence${common === 1 ? "" : "s"} in common`;
  return Math.abs(scores[0] - scores[1]);
}

function show() {
  const picked = [byId("first").value, byId("second").value];
  const everyMethod = byId("all").checked;
  const pairs = JSON.parse(byId("picker").dataset.pairs);
  byId("pair").textContent =
    picked[0] === picked[1]
      ? "Pick two different methods."
      : (pairs[picked.join("-")] ?? pairs[[...picked].reverse().join("-")] ?? "");
  byId("legend").textContent =
    `A sentence that ${everyMethod ? "no other method" : "only one of the two"} chose is shaded, and has a bar beside it.`;
  const gaps = new Map(clusters.map((cluster) => [cluster, showCluster(cluster, picked, everyMethod)]));
  const byGap = [...clusters].sort((a, b) => gaps.get(b) - gaps.get(a));
  byId("clusters").append(...(byId("by-gap")?.checked ? byGap : clusters));
}

if (byId("picker")) {
  byId("picker").hidden = false;
  byId("picker").addEventListener("change", show);
  addEventListener("pageshow", show); // by then a reload has put the reader's choices back
  show();
}
