// Fills the page, and ties the address, the tree, the search and the two views together.

const PAGE_OF_ENTRIES = 50;
const GENERATED = new Map([
  ["id", "The row's key, in document order."],
  ["parent_id", "The key of the parent row."],
  ["order", "The position among like siblings."],
  ["parent_group", "The group of the parent row."],
  ["path", "The path from the parent row's element."],
  ["type", "The element's xsi:type."],
  ["source", "The file or message."],
  ["shape", "What cells cannot tell, such as nil."],
]);
const searchBox = byId("search");
let entries = [];

function limit(name, used, most, note = `of ${number(most)}`) {
  const fill = html("div", {});
  fill.style.width = `${Math.min(100, 100 * used / most)}%`;
  return html("div", { class: used >= 0.8 * most ? "limit near" : "limit" },
    html("div", { class: "soft" }, name),
    html("b", {}, number(used)), html("span", { class: "soft" }, ` ${note}`),
    html("div", { class: "bar" }, fill));
}

function showHeader() {
  const { counts, limits } = schema;
  document.title = `${schema.root} · schema`;
  byId("root").append(schema.root);
  byId("origin").append([schema.namespace, schema.source.replace("_", " "), `${schema.layout} layout`].filter(Boolean).join(" · "));
  byId("limits").append(
    limit("Elements", counts.elements, limits.elements),
    limit("Fields", counts.fields, limits.fields),
    limit("Groups", counts.groups, limits.groups),
    limit("Depth", counts.depth, limits.depth));
  // Ports have no limit, and bring a warning only together with many groups.
  if (counts.groups > limits.warnGroups) {
    byId("limits").append(limit("Ports", counts.ports, limits.warnPorts, `(warning over ${number(limits.warnPorts)})`));
  }
  byId("usage").hidden = !hasCounts;
  if (!hasCounts) document.querySelectorAll("th.filled").forEach(heading => heading.remove());
  byId("warnings").append(...schema.warnings.map(warning => html("p", {}, warning)));
}

function showView(view) {
  for (const name of ["group", "map"]) {
    byId(name).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", name === view);
  }
  document.body.dataset.view = view;
  document.querySelector("main").scrollTop = 0;
}

// A cell with the rows of a group, or the share of them in which a column has a value.
function filledCells(group, column) {
  if (!hasCounts) return [];
  const text = !column ? counted(group.rows, "row") : column.filled ? `${number(column.filled)} of ${number(group.rows)}` : "unused";
  return [html("td", { class: column?.filled === 0 ? "filled soft" : "filled" }, text)];
}

function columnRows(route, column, marked) {
  const name = column.path ? [html("a", { href: addressOf(route, column) }, ...wrapping(column.name))] : wrapping(column.name);
  const ownText = column.path === "." ? descriptionAt(route) : undefined;
  const row = html("tr", { class: marked ? "marked" : column.role === "data" ? "" : "generated" },
    html("td", { class: "code name" }, ...name),
    html("td", { class: "code type" }, typeOf(column)),
    ...filledCells(groupOf(route), column),
    html("td", { class: "code source" }, ...wrapping(column.path ?? "")),
    html("td", { class: "about" }, column.description ?? ownText ?? GENERATED.get(column.role) ?? "",
      ...(column.examples ? [html("div", { class: "examples" }, ...column.examples.map(value => html("code", {}, value)))] : [])));
  return marked ? [row, html("tr", { id: "query" }, html("td", { colspan: row.cells.length }, queryPanel(route, column)))] : [row];
}

function showGroup(address) {
  const { route, column, missing } = parseAddress(address);
  const group = groupOf(route);
  const notes = [
    ...(group.places.length > 1 ? [`shared by ${number(group.places.length)} places`] : []),
    ...(hasCounts ? [`${counted(group.rows, "row")} in the table`] : []),
  ];
  byId("missing").textContent = missing && `This schema has nothing at ${missing}. The nearest group is shown.`;
  byId("group-name").textContent = group.name;
  byId("description").textContent = descriptionAt(route);
  byId("route").replaceChildren(
    html("a", { href: addressOf([]) }, root.path),
    ...route.map((place, index) => html("a", { href: addressOf(route.slice(0, index + 1)) }, ...wrapping(`/${place.path}`))),
    html("span", { class: "soft" }, notes.map(note => ` · ${note}`).join("")));
  byId("columns").replaceChildren(...group.columns
    .filter(each => each === column || isShown(each))
    .flatMap(each => columnRows(route, each, each === column)));
  drawDiagram(route);
  showView("group");
  selectInTree(route);
  const marked = document.querySelector(".marked");
  const inSight = part => part.getBoundingClientRect().top >= 0 && part.getBoundingClientRect().bottom <= innerHeight;
  if (marked && ![byId("description"), marked, byId("query")].every(inSight)) marked.scrollIntoView({ block: "center" });
}

function entryRow(entry) {
  const route = routeTo(entry);
  const group = groupOf(route);
  const column = entry.member.group ? undefined : entry.member;
  const path = column ? columnPath(pathOf(route), column) : pathOf(route);
  return html("tr", { title: column?.description ?? (column ? "" : descriptionAt(route)) },
    html("td", { class: "code" }, html("a", { href: addressOf(route, column) }, ...wrapping(path))),
    html("td", { class: "code" }, ...wrapping(group.name)),
    html("td", { class: "code" }, ...wrapping(column?.name ?? "")),
    html("td", { class: "code type" }, column ? typeOf(column) : "group"),
    ...filledCells(group, column));
}

function showEntries(count) {
  byId("entries").append(...entries.slice(byId("entries").children.length, count).map(entryRow));
  byId("more").hidden = count >= entries.length;
}

const focusEntry = index => byId("entries").children[index]?.querySelector("a").focus();

function showMap(query) {
  entries = search(query);
  const shared = schema.groups.some(group => group.places.length > 1 && group.below.length);
  byId("found").textContent = query.trim()
    ? entries.length > ENOUGH_MATCHES ? `More than ${number(ENOUGH_MATCHES)} matches` : counted(entries.length, "match", "matches")
    : `${counted(entries.length, "path")}.${shared ? " The groups below a shared group are listed under its first use; search to see any other." : ""}`;
  byId("entries").replaceChildren();
  showEntries(history.state?.shown ?? PAGE_OF_ENTRIES);
  showView("map");
}

// The address says all that is shown, so Back and a mailed link lead to the same page.
const isSearch = address => address.startsWith("#?");
let groupAddress = "#";

function show() {
  if (isSearch(location.hash)) {
    const query = new URLSearchParams(location.hash.slice(1)).get("q") ?? "";
    if (searchBox.value !== query) searchBox.value = query;
    showMap(query);
  } else {
    groupAddress = location.hash || "#";
    showGroup(groupAddress);
  }
}

function go(address, { replace = false } = {}) {
  history[replace || address === (location.hash || "#") ? "replaceState" : "pushState"](null, "", address);
  show();
}

const goToSearch = () => go(searchAddress(searchBox.value), { replace: isSearch(location.hash) });

function focusOpened() {
  (document.querySelector(".marked a") ?? byId("group-name")).focus();
}

document.querySelector("main").addEventListener("click", event => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (byId("entries").contains(link)) {
    history.replaceState({ shown: byId("entries").children.length, opened: link.closest("tr").sectionRowIndex }, "");
  }
  go(link.getAttribute("href"));
  focusOpened();
});
byId("entries").addEventListener("keydown", event => {
  const row = event.target.closest("tr");
  if (event.key === "ArrowDown") row.nextSibling?.querySelector("a").focus();
  else if (event.key === "ArrowUp") (row.previousSibling?.querySelector("a") ?? searchBox).focus();
  else return;
  event.preventDefault();
});
searchBox.addEventListener("input", () => searchBox.value ? goToSearch() : go(groupAddress, { replace: true }));
searchBox.addEventListener("keydown", event => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  goToSearch();
  const first = byId("entries").querySelector("a");
  if (event.key === "Enter") first?.click();
  else first?.focus();
});
document.addEventListener("keydown", event => {
  if (event.key === "/" && event.target !== searchBox) {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  } else if (event.key === "Escape") {
    searchBox.value = "";
    go(groupAddress);
    tree.querySelector("[aria-selected]").focus({ preventScroll: true });
  }
});
byId("show-group").addEventListener("click", () => go(groupAddress));
byId("show-map").addEventListener("click", goToSearch);
byId("more").addEventListener("click", () => {
  const shown = byId("entries").children.length;
  showEntries(shown + PAGE_OF_ENTRIES);
  focusEntry(shown);
});
byId("hide-unused").addEventListener("change", event => {
  hidesUnused = document.body.classList.toggle("hides-unused", event.target.checked);
  show();
});
window.addEventListener("popstate", () => {
  const inTree = tree.contains(document.activeElement);
  show();
  if (isSearch(location.hash)) focusEntry(history.state?.opened ?? 0);
  else if (!inTree) focusOpened();
});

showHeader();
plantTree(go);
show();
