// The source-to-target map, and search in it. An entry is a group or a column at one route.

// Case, prefixes and predicates do not count, so that a path from a document or an error message can be pasted.
const plain = path => path.toLowerCase().replace(/\[[^\]]*\]/g, "").replace(/(^|[/@])[^/@:]+:/g, "$1");

function entriesAt(route) {
  const group = groupOf(route);
  const path = pathOf(route);
  return [{ route, group, path }, ...group.mapped.map(column => ({ route, group, column, path: columnPath(path, column) }))];
}

// Paths can be endless, so what is below a shared group is listed under its first use only.
function* listedRoutes(route) {
  yield route;
  const group = groupOf(route);
  if (pathOf(route) === pathOf(group.route)) {
    for (const place of group.below) yield* listedRoutes([...route, place]);
  }
}

let listed;
const allEntries = () => listed ??= [...listedRoutes([])].flatMap(entriesAt);
const plainPath = entry => entry.plain ??= plain(entry.path);

// Follows an absolute path through the graph, and so finds any use, however deep in a recursion.
function entriesAlong(wanted, route) {
  const here = plain(pathOf(route));
  if (here === wanted || `${here}/` === wanted) {
    return [...entriesAt(route), ...groupOf(route).below.map(place => entriesAt([...route, place])[0])];
  }
  if (!wanted.startsWith(`${here}/`)) return here.startsWith(wanted) ? entriesAt(route).slice(0, 1) : [];
  return [
    ...entriesAt(route).filter(entry => plainPath(entry).startsWith(wanted)),
    ...groupOf(route).below.flatMap(place => entriesAlong(wanted, [...route, place])),
  ];
}

// Lower is better, and -1 is no match.
function rank(entry, text, path) {
  const { name, description = "" } = entry.column ?? entry.group;
  const lower = name.toLowerCase();
  return [
    lower === text && !entry.column,
    lower === text || `${entry.group.name}.${name}`.toLowerCase() === text,
    path !== "" && plainPath(entry).endsWith(path),
    lower.includes(text),
    path !== "" && plainPath(entry).includes(path),
    description.toLowerCase().includes(text),
  ].indexOf(true);
}

function search(query) {
  const text = query.trim().toLowerCase();
  if (!text) return allEntries();
  const path = plain(text).replace(/\/text\(\)$/, "").replace(/^\.?\/\//, "/");
  const along = path.startsWith("/") && !text.includes("//") ? entriesAlong(path, []) : [];
  if (along.length) return along;
  return allEntries()
    .map(entry => ({ entry, rank: rank(entry, text, path) }))
    .filter(hit => hit.rank >= 0)
    .sort((one, other) => one.rank - other.rank)
    .map(hit => hit.entry);
}
