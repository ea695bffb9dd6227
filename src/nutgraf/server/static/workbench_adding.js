// Adding sources. A file is in the browser's storage before it is read, so a reload only delays it.
// One that the server did not answer for is held, and listed, until it is tried again or discarded.
const ARRIVING = `nutgraf arriving ${opening.name}`;
const arriving = () => recall("localStorage", ARRIVING) ?? [];
const heldFiles = () => arriving().filter((file) => file.isHeld);
let discards = 0; // counted, so that files that were being read at the time do not join later work

async function addFiles(files) {
  const batch = files.map(({ name, blob, encoding }) => {
    const file = { name, encoding, key: `arriving ${Math.random()}` };
    if (blob.size <= opening.limit) return { ...file, data: blob };
    return { ...file, problem: `larger than the limit of ${opening.limit / 2 ** 20} MB` };
  });
  const labels = batch.map(({ name, key }) => ({ name, key }));
  remember("localStorage", ARRIVING, [...arriving(), ...labels]);
  await saveFiles(batch).catch(() => {}); // `readFile` tells of a browser that keeps nothing
  return readFiles(batch);
}

async function resumeAdding() {
  const problem = "the page was closed before it arrived; add it again";
  const batch = [];
  for (const label of arriving()) batch.push(await savedFile(label.key) ?? { ...label, problem });
  if (batch.length) await readFiles(batch);
}

function discardArriving() {
  discards += 1;
  for (const { key } of arriving()) forgetFile(key);
  remember("localStorage", ARRIVING, []);
  drawHeldFiles();
}

// A file that cannot be read gets its line, and the others go on. It tells whether any was added.
async function readFiles(batch) {
  const discardsBefore = discards;
  const read = [];
  const problems = [];
  const held = [];
  for (const file of batch) {
    tell(`Reading ${file.name}…`, Infinity);
    try {
      read.push(await readFile(file, problems));
    } catch (error) {
      const isListed = arriving().some(({ key }) => key === file.key);
      if (error.mayPass && isListed) held.push(file);
      else if (error.message.startsWith(file.name)) problems.push(error.message);
      else problems.push(`${file.name}: ${error.message}`);
    }
  }
  tell("");
  const namesakes = await namesakesOf(read);
  await drawing;
  if (discards !== discardsBefore) return false;
  if (read.length) change(withReplaced(withNewcomers(steps.now), read, namesakes));
  report(...problems);
  settle(batch, held);
  return read.length > 0;
}

async function readFile(file, problems) {
  if (file.problem) throw new Error(file.problem);
  const data = new Blob([await file.data.arrayBuffer()]); // so that it outlasts the file on the disk
  const read = await upload({ ...file, data });
  problems.push(...read.problems);
  await saveFile({ ...file, data, key: read.key }).catch(() => {
    problems.push(`${file.name}: this browser will not keep it, so add it again if the server restarts`);
  });
  return { ...read, title: file.name };
}

// Of the batch, only the held files are still arriving.
function settle(batch, held) {
  const others = arriving().filter(({ key }) => !batch.some((file) => file.key === key));
  const labels = held.map(({ name, key }) => ({ name, key, isHeld: true }));
  remember("localStorage", ARRIVING, [...others, ...labels]);
  for (const file of batch) {
    if (!held.includes(file)) forgetFile(file.key);
  }
  drawHeldFiles();
}

// The files on the bench that these are taken to correct, since they alone have the same name. One
// of the two may have come with its folder.
async function namesakesOf(newFiles) {
  const isAlike = (one, other) => `/${one}`.endsWith(`/${other}`) || `/${other}`.endsWith(`/${one}`);
  const keys = steps.now.files.filter((key) => !newFiles.some((file) => file.key === key));
  const names = await Promise.all(keys.map(nameOfFile));
  const namesakes = new Map();
  for (const file of newFiles) {
    const alike = keys.filter((_, place) => names[place] && isAlike(names[place], file.title));
    const isNew = !steps.now.files.includes(file.key);
    if (isNew && alike.length === 1) namesakes.set(alike[0], file);
  }
  return namesakes;
}

// The work with the new files, each in the place of its namesake if it has one.
function withReplaced(work, newFiles, namesakes) {
  const keys = new Map([...namesakes].map(([key, file]) => [key, file.key]));
  const renamed = withKeys(work, keys);
  const fields = withAdded(renamed, newFiles);
  return {
    ...renamed,
    ...fields,
    unseen: work.files.length ? unseenAmong(fields.files, work) : [],
    replaced: [...namesakes].map(([key, file]) => ({ key, name: file.title })),
  };
}

const addChosen = (files) => addFiles([...files].map((blob) => ({ name: blob.name, blob })));

async function addText(text) {
  if (isOwnCopy(text)) return tell("That text is from this page, so it was not added as a source.", 5);
  amend({ pasted: steps.now.pasted + 1 });
  return addFiles([{ name: `Pasted text ${steps.now.pasted}`, blob: new Blob([text]), encoding: "utf-8" }]);
}

// What was copied from this page would take the credit from the sources that it quotes.
function isOwnCopy(text) {
  const plain = (words) => words.replace(/\s+/g, " ").trim();
  const lastCopied = recall("localStorage", "nutgraf copied") ?? "";
  const copies = [lastCopied, ...Object.values(drawn.answer?.copies ?? {})];
  if (copies.map(plain).includes(plain(text))) return true;
  const known = plain(all(".text").map((source) => source.textContent).join(" "));
  return text.split("\n").every((line) => known.includes(plain(line)));
}

// The files of a drop, with those in its folders.
async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  const found = [];
  for (const entry of entries) found.push(...await filesIn(entry));
  if (!found.length) report(`${entries[0].name}: no documents in this folder`);
  return found;
}

// What the command skips in a folder is left out.
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const children = await childrenOf(entry);
  const pageFolders = children.map(({ name }) => name.match(/^(.*)\.html$/)?.[1].concat("_files"));
  const wanted = children
    .filter(({ name }) => !new RegExp(opening.skipped).test(name) && !pageFolders.includes(name))
    .sort((one, other) => (one.name < other.name ? -1 : 1));
  const found = [];
  for (const child of wanted) found.push(...await filesIn(child));
  return found;
}

// A browser gives them a hundred at a time.
async function childrenOf(folder) {
  const reader = folder.createReader();
  const children = [];
  while (true) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return children;
    children.push(...some);
  }
}
