// What each button does. It is given the button's `data-` attributes.
const LONGEST_FILE_NAME = 60; // characters, of a download
const DOWNLOAD_TIME = 60_000; // milliseconds, for which the browser may still need the page

const isKept = (mark) => has(steps.now.keep, mark);

const actions = {
  undo: () => travel("past", "future"),
  redo: () => travel("future", "past"),
  sample: () => change({ ...AFRESH, files: [opening.sample], removed: [], problems: [] }),
  reopen: () => change(GIVEN),
  dismiss: () => amend({ problems: [] }),

  startOver() {
    discardArriving();
    drawEditor({});
    change(NOTHING);
  },

  retry() {
    amend({});
    resumeAdding();
  },

  // The summary.
  keep: ({ mark }) => (isKept(mark) ? release(mark) : addSentence(mark)),
  toggleInSource: ({ mark }) => (isKept(mark) ? takeBack(mark) : addSentence(mark)),
  add: ({ mark }) => addSentence(mark),
  takeBack: ({ mark }) => takeBack(mark),
  drop: ({ mark }) => dropSentence(mark),
  cut: ({ mark }) => cutSentence(mark),
  up: ({ mark }) => move(mark, (place) => place - 1),
  down: ({ mark }) => move(mark, (place) => place + 1),
  afresh: () => chooseAfresh({}),
  keepMine: () => amend({ unseen: [] }),
  askEditor,
  dismissEditor: () => drawEditor({}),

  lengthen() {
    leaveWaitingBar();
    allowWaiting();
  },

  giveUp() {
    leaveWaitingBar();
    const { keep, added } = steps.now;
    const { waiting } = drawn.answer;
    change({ keep: without(keep, ...waiting), added: without(added, ...waiting) });
  },

  // The focus goes to the first of the new offers.
  async offerMore() {
    if (drawing) return;
    const offered = all(".others li").length;
    drawn.roundsOfOffers += 1;
    amend({});
    await drawing;
    const buttons = all(".others button");
    (buttons[offered] ?? buttons.at(-1))?.focus();
  },

  // The sources.
  choose: () => byId("files").click(),
  paste: () => byId("pasting").showModal(),
  cancel: () => byId("pasting").close(),
  discard: discardArriving,
  keepNewer: () => amend({ replaced: [] }),

  keepBoth() {
    const work = steps.now;
    change({ ...withAdded(work, work.replaced), replaced: [] });
  },

  async addPasted() {
    const draft = byId("pasted");
    byId("pasting").close();
    if (!draft.value.trim() || !await addText(draft.value)) return;
    draft.value = "";
    remember("sessionStorage", "nutgraf draft", "");
  },

  remove({ mark: source }) {
    const { removed, paper } = steps.now;
    const hasOthers = drawn.sources.some((other) => other !== source && fileOf(other) === fileOf(source));
    if (!hasOthers) return actions.removeFile({ mark: fileOf(source) });
    const subject = paper === source ? { ...AFRESH, paper: null } : {};
    change({ ...subject, removed: [...removed, source] });
  },

  removeFile({ mark: key }) {
    const { files, removed, paper } = steps.now;
    const subject = paper && fileOf(paper) === key ? { ...AFRESH, paper: null } : {};
    change({
      ...subject,
      files: files.filter((file) => file !== key),
      removed: removed.filter((source) => fileOf(source) !== key),
    });
  },

  // What is taken away must be the summary of the work as it now stands.
  async copy({ as }) {
    await drawing;
    const { copies } = drawn.answer;
    if (!copies) return;
    const form = byId("with-sources").checked ? `${as} with sources` : as;
    remember("localStorage", "nutgraf copied", copies[form]);
    tell(await copy([copies], form));
  },

  async download() {
    try {
      const { html, title } = await ask("page", steps.now);
      const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
      const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["summary"];
      const name = words.join("-").slice(0, LONGEST_FILE_NAME);
      element("a", { href, download: `${name}.html` }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
    } catch (error) {
      tell(error.message, 6);
    }
  },
};
