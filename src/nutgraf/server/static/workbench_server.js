// Talking to the server. It may forget a file, or be restarted, and then the file is sent again.
async function post(path, body) {
  let response, answer;
  try {
    response = await fetch(`workbench/${path}`, { method: "POST", body });
    answer = await response.json();
  } catch {
    const message = "The server does not answer. Start nutgraf serve again: your work is kept.";
    throw Object.assign(new Error(message), { mayPass: true });
  }
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error), { missing: answer.missing });
}

function upload({ name, data, encoding }) {
  return post(`files?${new URLSearchParams(encoding ? { name, encoding } : { name })}`, data);
}

// `lost` in the error lists the files that neither the server nor the browser has any more.
async function ask(part, work) {
  const { files, removed, paper, keep, drop, style, query, mention, unit, amounts } = work;
  const options = { [unit]: amounts[unit], style, query: query.trim() || null, mention };
  const body = JSON.stringify({ files, removed, paper, keep, drop, options });
  try {
    return await post(part, body);
  } catch (error) {
    if (!error.missing) throw error;
    const lost = [];
    for (const key of error.missing) {
      const file = await savedFile(key);
      const read = file && await upload(file);
      if (read?.key !== key) lost.push({ key, name: file?.name, now: read?.key });
    }
    if (lost.length) throw Object.assign(error, { lost });
    return post(part, body);
  }
}

// The files of a drop, with those in its folders. Hidden ones are left out, as the command does.
async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  const found = [];
  async function visit(entry) {
    if (entry.isFile) {
      const file = await new Promise((...ends) => entry.file(...ends));
      return found.push(new File([file], entry.fullPath.slice(1)));
    }
    const [reader, inside] = [entry.createReader(), []];
    for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
      inside.push(...some.filter((child) => !child.name.startsWith(".")));
    }
    for (const child of inside.sort((a, b) => (a.name < b.name ? -1 : 1))) await visit(child);
  }
  for (const entry of entries) await visit(entry);
  return found;
}
