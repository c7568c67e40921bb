// The source-to-target map, and search in it. An entry is a group or a column at one route.
// Shared groups give a schema millions of paths, or endless ones, so a search walks the graph and never lists them.

const MOST_WORDS = 8;
const ENOUGH_MATCHES = 1000;
const VISITS_ON_THE_WAY = 8;

// Case, prefixes and predicates do not count, so that a path from a document or an error message can be pasted.
const plain = path => path.toLowerCase().replace(/\[[^\]]*\]/g, "").replace(/(^|[/@])[^/@:]+:/g, "$1");

// The document holds the root as a group holds a child. Each member is prepared for searching once.
const rootPlace = { path: root.path.slice(1), group: root, rows: 1 };
const members = [rootPlace, ...places, ...schema.groups.flatMap(group => group.mapped)];
for (const member of members) {
  const path = plain(member.path);
  member.steps = path === "." ? "" : `/${path}`;
  member.lowerName = (member.group ?? member).name.toLowerCase();
  member.words = `${member.steps} ${member.lowerName}`;
  member.lowerDescription = (member.description ?? member.group?.description ?? "").toLowerCase();
}

// An entry is a chain of members that ends at the document, which is null.
const entryAt = (above, member) => ({ above, member, length: (above?.length ?? 0) + member.steps.length });
const stepsTo = entry => entry ? stepsTo(entry.above) + entry.member.steps : "";
const routeTo = ({ above, member }) => above ? [...routeTo(above), ...(member.group ? [member] : [])] : [];

function membersBelow(entry) {
  const group = entry?.member.group;
  return group ? (group.members ??= [...group.mapped, ...group.below]).filter(isShown) : entry ? [] : [rootPlace];
}

// What is below a shared group is listed under its first use only.
function listedEntries() {
  const entries = [];
  const opened = new Set();
  const list = (entry, route) => {
    entries.push(entry);
    const { group } = entry.member;
    const first = group && !opened.has(group) && (hidesUnused || pathOf(route) === pathOf(group.route));
    if (first) opened.add(group);
    for (const member of membersBelow(entry)) {
      if (!member.group || first) list(entryAt(entry, member), member.group && [...route, member]);
    }
  };
  list(entryAt(null, rootPlace), []);
  return entries;
}

const listings = new Map();
const allEntries = () => listings.get(hidesUnused) ?? listings.set(hidesUnused, listedEntries()).get(hidesUnused);

// Follows the rest of a path from an entry, of whose own steps those in "steps" have yet to match.
function follow(entry, steps, wanted, hits) {
  if (steps === wanted || `${steps}/` === wanted) {
    const below = membersBelow(entry).map(member => entryAt(entry, member));
    hits.push({ entry, rank: 1 }, ...below.map(each => ({ entry: each, rank: each.member.steps ? 2 : 0 })));
  } else if (steps.startsWith(wanted)) {
    hits.push({ entry, rank: steps[wanted.length] === "/" ? 2 : 3 });
  } else if (wanted.startsWith(`${steps}/`)) {
    for (const member of membersBelow(entry)) follow(entryAt(entry, member), member.steps, wanted.slice(steps.length), hits);
  }
}

function hitsOfPath(wanted, fromRoot) {
  const hits = [];
  const start = wanted.match(/^\/[^/]*/)[0];
  for (const entry of fromRoot ? [entryAt(null, rootPlace)] : allEntries()) {
    const { steps } = entry.member;
    for (let at = steps.indexOf(start); at >= 0; at = steps.indexOf(start, at + 1)) follow(entry, steps.slice(at), wanted, hits);
  }
  return hits;
}

// Finds the entries that have every word in their path or name, and one in their own last part, nearest the root first.
// A set of words is a number with a bit for each.
function hitsOfWords(words, text) {
  const all = (1 << words.length) - 1;
  let anywhere = 0;
  for (const member of members) {
    member.found = words.reduce((bits, word, index) => member.words.includes(word) ? bits | 1 << index : bits, 0);
    member.described = words.every(word => member.lowerDescription.includes(word));
    member.visits = undefined;
    anywhere |= member.found;
  }
  const promising = new Map();
  const hits = [];
  const queue = [{ above: null, before: 0, first: true }];
  for (const { above, before, first } of queue) {
    const group = above?.member.group;
    if (!promising.has(group)) promising.set(group, membersBelow(above).filter(each => each.group || each.found || each.described));
    // Once there are enough, each group is still seen once, for a name that is exactly the text.
    const enough = hits.length > ENOUGH_MATCHES;
    if (enough && !first) continue;
    for (const member of promising.get(group)) {
      const bits = anywhere === all ? before | member.found : 0;
      if (enough ? isNamed(above, member, text) : bits === all && member.found) {
        const entry = entryAt(above, member);
        hits.push({ entry, rank: rankOf(entry, words, text) });
      } else if (first && !enough && member.described) {
        hits.push({ entry: entryAt(above, member), rank: Number.MAX_VALUE });
      }
      if (!member.group) continue;
      // Many ways lead to a shared group. Those that have found the same words need not all go on.
      const isNew = !member.visits;
      const visits = member.visits ??= [];
      visits[bits] = (visits[bits] ?? 0) + 1;
      if (visits[bits] <= (bits && bits !== all ? VISITS_ON_THE_WAY : 1)) {
        queue.push({ above: entryAt(above, member), before: bits, first: isNew });
      }
    }
  }
  return hits;
}

const isNamed = (above, { lowerName }, text) =>
  text.endsWith(lowerName) && (text === lowerName || text === `${above?.member.lowerName}.${lowerName}`);

// Lower is better: the very name, then words that are whole steps, above all the last, then few other steps.
function rankOf(entry, words, text) {
  if (isNamed(entry.above, entry.member, text)) return entry.member.group ? 0 : 1;
  const steps = stepsTo(entry).split(/\/@?/);
  const inexact = words.filter(word => !steps.includes(word)).length + (words.includes(steps.at(-1)) ? 0 : 1);
  return 2 + inexact + steps.filter(step => !words.some(word => step.includes(word))).length / 2;
}

function search(query) {
  const text = query.trim().toLowerCase();
  const path = plain(text).replace(/\/text\(\)$/, "");
  const words = path.split(/[\s/.]+/).filter(Boolean).slice(0, MOST_WORDS);
  if (!words.length) return allEntries();
  const inner = path.replace(/^\.?\/*/, "/");
  const tries = [
    () => /^\/[^/]/.test(path) ? hitsOfPath(path, true) : [],
    () => path.includes("/") ? hitsOfPath(inner, false) : [],
    () => hitsOfWords(words, text),
  ];
  const hits = tries.reduce((earlier, next) => earlier.length ? earlier : next(), []);
  return hits.sort((one, other) => one.rank - other.rank || one.entry.length - other.entry.length).map(hit => hit.entry);
}
