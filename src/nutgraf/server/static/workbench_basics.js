// What all of the workbench's scripts use.
const byId = (id) => document.getElementById(id);
const button = (act) => document.querySelector(`button[data-act=${act}]`);
const element = (name, properties) => Object.assign(document.createElement(name), properties);
const opening = JSON.parse(byId("top").dataset.opening); // what the server was started with

const union = (some, others) => [...new Set([...some, ...others])];
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// A test of whether a text has all the words of a search, even as parts of longer ones.
function matcher(search) {
  const words = wordsOfSearch(search);
  return (text) => {
    const searched = searchable(text);
    return words.every((word) => searched.includes(word));
  };
}

// A source is named by its file's key and its place in that file.
const fileOf = (source) => source.split("/")[0];

// A sentence is named by a mark, of its text and its document. Copies of a sentence count as one.
const textOf = (mark) => mark.split(":")[0];
const has = (marks, mark) => marks.some((other) => textOf(other) === textOf(mark));
const without = (marks, ...gone) => marks.filter((mark) => !has(gone, mark));
