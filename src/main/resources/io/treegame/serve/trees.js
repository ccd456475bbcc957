// Trees in level order, in which each node takes the next two entries as its children.

/**
 * Returns a label, which is given as JSON, for people to read. One that differs from another only in
 * what cannot be seen, or that could reorder the text around it, is shown in quotes with escapes.
 */
export function labelOf(json) {
  if (!json.startsWith('"')) return json;
  const label = JSON.parse(json);
  const unseen = /^ | $| (?= )|[^\S ]|[\p{Cc}\p{Bidi_Control}\u200b\u2060]/gu;
  const escaped = label.replace(unseen, (one) => (one === " " ? "␣" : `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`));
  return label && escaped === label ? label : `"${escaped}"`;
}

/** Returns a query for a tree of this many nodes. It names its layout, since the server's default may differ. */
export function randomTree(size) {
  const entries = [1];
  for (let placed = 1; placed < size; ) {
    const isLastFreePlace = entries.length === 2 * placed;
    entries.push(isLastFreePlace || Math.random() < 0.7 ? ++placed : null);
  }
  return JSON.stringify({ layout: "level", root: entries });
}

/**
 * Links the entries into nodes, and gives each a column and a row. The columns follow the nodes from
 * left to right, so no edges cross, and two nodes of one row are at least two columns apart.
 */
export function layOut(root) {
  const nodes = [];
  root.forEach((json, index) => {
    if (json === null) return;
    const parent = nodes[Math.floor((index - 1) / 2)];
    const node = { index, label: labelOf(json), parent, row: parent ? parent.row + 1 : 0 };
    if (parent) parent[index % 2 ? "left" : "right"] = node;
    nodes.push(node);
  });
  const inOrder = (node) => (node ? [...inOrder(node.left), node, ...inOrder(node.right)] : []);
  inOrder(nodes[0]).forEach((node, column) => {
    node.column = column;
  });
  return nodes;
}
