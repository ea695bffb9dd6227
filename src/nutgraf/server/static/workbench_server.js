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
  const { files, removed, paper, keep, drop, shown, enoughFor, style, genre, query, unit, amounts } = work;
  const options = { [unit]: amounts[unit], style, genre: genre || null, query: query.trim() || null };
  const fill = enoughFor?.unit !== unit || amounts[unit] > enoughFor.amount;
  const body = JSON.stringify({ files, removed, paper, keep, drop, shown, fill, by_editor: work.byEditor, options });
  try {
    return await post(part, body);
  } catch (error) {
    if (!error.missing) throw error;
    const lost = [];
    for (const key of error.missing) {
      const file = await savedFile(key);
      const read = file && await upload(file);
      if (read?.key === key) continue;
      lost.push({ key, now: read?.key });
      if (read) await saveFile({ ...file, key: read.key });
    }
    if (lost.length) throw Object.assign(error, { lost });
    return post(part, body);
  }
}
