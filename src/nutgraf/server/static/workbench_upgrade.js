// Work that earlier versions stored.

// Version 0.3 lacked some keys, and knew only whether the editor had been asked.
function withAllKeys(work) {
  const whole = { ...NOTHING, ...work };
  if (!Array.isArray(whole.byEditor)) whole.byEditor = (whole.byEditor && whole.shown) || [];
  return whole;
}

// That of version 0.2 has no `given`, and its name depends on the text of the command's files, as
// that version read them.
const isOfVersion02 = (work) => work && !work.given;

async function upgraded(stored) {
  if (!stored) return null;
  const work = withAllKeys(stored);
  if (!isOfVersion02(stored)) return work;
  const given = [];
  for (const key of work.files) {
    if (key !== opening.sample && !await savedFile(key)) given.push(key);
  }
  if (given.length && given.every((key) => NOTHING.given.includes(key))) return work;
  // Some are read otherwise now. If there are as many as before, they are in the same order.
  if (given.length !== NOTHING.given.length) return { ...work, given, givenNames: [] };
  return withKeys(work, new Map(given.map((key, place) => [key, NOTHING.given[place]])));
}

// Whether it was work on the command's files: it has as many, or names one of their sentences.
// Choices that are of neither these files nor its own pasted texts show that it was on others.
async function isOnTheGivenFiles(stored) {
  const work = await upgraded(stored);
  const marks = [...work.keep, ...work.drop];
  const namesASentenceOf = async (bench) => {
    const { html } = await ask("sources", bench).catch(() => ({ html: "" }));
    return marks.some((mark) => html.includes(mark));
  };
  if (await namesASentenceOf(GIVEN)) return true;
  const hasAsMany = work.given === NOTHING.given;
  return hasAsMany && (!marks.length || await namesASentenceOf(work));
}

async function nameOfSavedWork() {
  if (!opening.files.length || recall("localStorage", WORK)) return WORK;
  for (const name of workNames()) {
    const stored = recall("localStorage", name);
    if (isOfVersion02(stored) && await isOnTheGivenFiles(stored)) return name;
  }
  return WORK;
}

// The tab's steps and the latest work, whichever version saved them.
async function savedWork() {
  const name = await nameOfSavedWork();
  const latest = await upgraded(recall("localStorage", name));
  if (name !== WORK && remember("localStorage", WORK, latest)) localStorage.removeItem(name);
  const stored = recall("sessionStorage", name);
  const saved = stored && {
    past: await Promise.all(stored.past.map(upgraded)),
    now: await upgraded(stored.now),
    future: await Promise.all(stored.future.map(upgraded)),
  };
  return { saved, latest };
}

// Version 0.2 could ask for a term to be named. A sentence that names it is kept in its place: one
// that is kept already, or else the shortest.
function keepMentions({ mention = [], keep, drop }) {
  const marks = mention.flatMap((term) => {
    const naming = all(".sentence")
      .filter((sentence) => matcher(term)(sentence.textContent))
      .sort((one, other) => one.textContent.length - other.textContent.length)
      .map((sentence) => sentence.dataset.mark);
    const allowed = without(naming, ...drop);
    return allowed.find((mark) => has(keep, mark)) ?? allowed.slice(0, 1);
  });
  amend({ mention: undefined, keep: union(keep, marks) });
}
