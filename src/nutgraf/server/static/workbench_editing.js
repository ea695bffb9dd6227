// Edits to the summary. Each changes only what it names.
const lengthOf = ({ unit, amounts }) => ({ unit, amount: amounts[unit] });
const isOnThePage = (work) => drawn.work === work && !drawn.answer.error;

// The sentences that the person sees. One that was put back is no longer a dropped one.
function asSeen(work) {
  return {
    shown: drawn.marks,
    enoughFor: lengthOf(work),
    drop: without(work.drop, ...drawn.marks),
  };
}

// An edit starts from what is seen. If an earlier one is not on the page yet, it starts from that.
function edit(fieldsFor) {
  const work = steps.now;
  const startsFromThePage = drawn.marks && (isOnThePage(work) || !work.shown);
  const start = startsFromThePage ? { ...work, ...asSeen(work) } : work;
  change({ ...start, ...fieldsFor({ ...start, shown: start.shown ?? [] }) });
}

// Newcomers stay too, when the length or the sources change. But what a shorter length has cut is
// remembered, and comes back with a longer one.
function withNewcomers(work) {
  if (!work.shown || !isOnThePage(work)) return work;
  const isWhole = work.shown.every((mark) => has(drawn.marks, mark) || has(work.drop, mark));
  return isWhole ? { ...work, ...asSeen(work) } : work;
}

function setLength(amount) {
  const work = withNewcomers(steps.now);
  change({ ...work, fillTo: null, amounts: { ...work.amounts, [work.unit]: amount } }, "length");
}

// The room is for the sentences that wait, and not for those that a shorter length has cut.
function allowWaiting() {
  const work = steps.now;
  const { needs, waiting } = drawn.answer;
  const longer = { fillTo: null, amounts: { ...work.amounts, [work.unit]: needs } };
  if (!isOnThePage(work)) return change(longer);
  let shown = drawn.marks;
  for (const [place, mark] of (work.shown ?? []).entries()) {
    if (!has(waiting, mark)) continue;
    // It was kept and then cut, so it goes back to its own place.
    const above = work.shown.slice(0, place).filter((other) => has(shown, other));
    shown = shown.toSpliced(above.length, 0, mark);
  }
  change({ ...asSeen(work), ...longer, shown, enoughFor: { unit: work.unit, amount: needs } });
}

// Another query, style or paper asks for another summary.
function chooseAfresh(fields, kind) {
  if (steps.now.shown) tell("Chosen afresh. Undo brings back your own arrangement.", 5);
  change({ ...AFRESH, ...fields }, kind);
}

async function addSentence(mark) {
  const cameFrom = document.activeElement;
  edit(({ shown, keep, added, drop }) => {
    const isInTheSummary = has(shown, mark) && !has(drop, mark);
    return {
      keep: [...without(keep, mark), mark],
      added: isInTheSummary ? added : [...without(added, mark), mark],
    };
  });
  await drawing;
  const { error, waiting = [], unquotable = [] } = drawn.answer;
  if (has(waiting, mark)) visitWaitingBar(cameFrom);
  else if (has(unquotable, mark)) tell("A timeline takes only what has a date, and prose takes no title.", 8);
  else tell(error ?? "Kept in the summary.");
}

// The sentence stays where it is, but a shorter or a fresh summary may leave it out.
function release(mark) {
  edit(({ keep, added }) => ({ keep: without(keep, mark), added: without(added, mark) }));
  tell("No longer kept.");
}

// What keeping it did is undone, so a sentence that it brought in goes.
function takeBack(mark) {
  if (!has(steps.now.added, mark)) return release(mark);
  edit(({ shown, keep, added }) => ({
    shown: without(shown, mark),
    keep: without(keep, mark),
    added: without(added, mark),
  }));
  tell("Taken back.");
}

function leavingOut({ keep, added, drop }, mark) {
  return {
    keep: without(keep, mark),
    added: without(added, mark),
    drop: [...without(drop, mark), mark],
  };
}

// It stays in `shown`, to mark the place for a newcomer.
function dropSentence(mark) {
  edit((work) => ({
    ...leavingOut(work, mark),
    enoughFor: null,
    fillTo: work.fillTo && drawn.answer.size,
  }));
}

// Its room stays empty, even when another sentence is dropped later.
async function cutSentence(mark) {
  await drawing;
  if (!drawn.marks || drawn.marks.length < 2) return;
  edit((work) => ({
    ...leavingOut(work, mark),
    shown: without(work.shown, mark),
    fillTo: drawn.answer.size,
  }));
}

// A sentence stays under its story's heading, so a move past that takes the whole story along.
async function move(mark, placeFrom) {
  await drawing;
  const { marks } = drawn;
  const stories = drawn.answer.stories ?? [];
  const from = marks.indexOf(mark);
  const to = placeFrom(from);
  if (from < 0 || to < 0 || to >= marks.length || to === from) return;
  if (stories[from] === stories[to]) {
    edit(() => ({ shown: without(marks, mark).toSpliced(to, 0, mark) }));
    return tell(`Moved to place ${to + 1}.`);
  }
  const order = [...new Set(stories)];
  const others = order.filter((story) => story !== stories[from]);
  const newOrder = others.toSpliced(order.indexOf(stories[to]), 0, stories[from]);
  const sentencesOf = (story) => marks.filter((_, place) => stories[place] === story);
  edit(() => ({ shown: newOrder.flatMap(sentencesOf) }));
  tell("Moved with its whole story.");
}

// The editor may take minutes, and its answer is only for the work that it was asked about.
async function askEditor() {
  if (button("askEditor").ariaDisabled === "true") return;
  const work = steps.now;
  drawEditor({ isAsking: true });
  try {
    const { marks, byEditor } = await ask("edit", work);
    if (!isSame(work, steps.now)) throw new Error("You changed the summary meanwhile, so ask the editor again.");
    change({ ...AFRESH, shown: marks, enoughFor: lengthOf(work), byEditor });
    drawEditor({});
  } catch (error) {
    drawEditor({ failure: error.message });
  }
}
