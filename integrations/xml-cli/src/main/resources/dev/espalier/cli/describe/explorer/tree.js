// The hierarchy, with the keys of an ARIA tree. An item gets its children when it is first opened.

const FEW_PLACES = 25;
const tree = byId("tree");
const routesByItem = new WeakMap();
const isOpen = item => item.getAttribute("aria-expanded") === "true";

function treeItem(route) {
  const group = groupOf(route);
  const step = route.at(-1)?.path ?? root.path;
  const item = html("li", { role: "treeitem", tabindex: -1, "aria-label": `${group.name}, ${step}` },
    html("div", { class: "node", title: pathOf(route) },
      html("span", { class: "twist" }),
      html("span", {}, group.name),
      html("span", { class: "soft" }, isRecursive(route) ? `${step} (recursive)` : step)));
  if (route.at(-1)?.rows === 0) item.classList.add("unused");
  if (group.below.length) item.setAttribute("aria-expanded", false);
  if (group.below.every(place => place.rows === 0)) item.classList.add("last-used");
  routesByItem.set(item, route);
  return item;
}

function setOpen(item, open) {
  if (!item.hasAttribute("aria-expanded")) return;
  if (open && item.children.length === 1) {
    const route = routesByItem.get(item);
    item.append(html("ul", { role: "group" }, ...groupOf(route).below.map(place => treeItem([...route, place]))));
  }
  item.setAttribute("aria-expanded", open);
}

function selectInTree(route) {
  let item = tree.firstChild;
  for (const place of route) {
    setOpen(item, true);
    item = item.lastChild.children[place.parent.below.indexOf(place)];
  }
  const before = tree.querySelector("[aria-selected]");
  before?.removeAttribute("aria-selected");
  before?.setAttribute("tabindex", -1);
  item.setAttribute("aria-selected", true);
  item.setAttribute("tabindex", 0);
  // Scrolling also moves where Tab starts, which on a fresh page must be the search.
  if (before || route.length) item.firstChild.scrollIntoView({ block: "nearest" });
  if (tree.contains(document.activeElement)) item.focus({ preventScroll: true });
}

// Returns the item that a key leads to; a key that opens or closes an item leads to that item.
function itemAfter(key, item) {
  const visible = [...tree.querySelectorAll("li")].filter(each => each.offsetParent);
  const next = visible[visible.indexOf(item) + 1] ?? item;
  const toggled = () => {
    setOpen(item, !isOpen(item));
    return item;
  };
  switch (key) {
    case "ArrowDown": return next;
    case "ArrowUp": return visible[visible.indexOf(item) - 1] ?? item;
    case "ArrowRight": return isOpen(item) ? next : toggled();
    case "ArrowLeft": return isOpen(item) ? toggled() : item.parentNode.closest("li") ?? item;
    case "Enter": case " ": return toggled();
    case "Home": return visible[0];
    case "End": return visible.at(-1);
    default: return undefined;
  }
}

function plantTree(go) {
  tree.append(treeItem([]));
  setOpen(tree.firstChild, true);
  // A small schema is shown whole. The list is live, so the loop also meets the items that it adds.
  for (const item of places.length <= FEW_PLACES ? tree.getElementsByTagName("li") : []) {
    if (!isRecursive(routesByItem.get(item)) && tree.querySelectorAll("li").length <= FEW_PLACES) setOpen(item, true);
  }
  tree.addEventListener("click", event => {
    const item = event.target.closest(".node")?.parentNode;
    if (!item) return;
    setOpen(item, !(event.target.matches(".twist") && isOpen(item)));
    go(addressOf(routesByItem.get(item)));
  });
  tree.addEventListener("keydown", event => {
    const item = event.target.matches("li") && !event.altKey && !event.metaKey && itemAfter(event.key, event.target);
    if (!item) return;
    event.preventDefault();
    go(addressOf(routesByItem.get(item)), { replace: true });
  });
}
