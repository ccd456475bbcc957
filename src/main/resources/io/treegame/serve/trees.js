// Trees in level order, in which each node takes the next two entries as its children.

export const CLASSIC = "[1,2,3,4,5,6,7,8,9,10,11]";

/** Returns a tree of this many nodes, as JSON. */
export function randomTree(size) {
  const entries = [1];
  for (let placed = 1; placed < size; ) {
    const isLastFreePlace = entries.length === 2 * placed;
    entries.push(isLastFreePlace || Math.random() < 0.7 ? ++placed : null);
  }
  return JSON.stringify(entries);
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
    const label = json.startsWith('"') ? JSON.parse(json) : json;
    const node = { index, label, parent, row: parent ? parent.row + 1 : 0 };
    if (parent) parent[index % 2 ? "left" : "right"] = node;
    nodes.push(node);
  });
  const inOrder = (node) => (node ? [...inOrder(node.left), node, ...inOrder(node.right)] : []);
  inOrder(nodes[0]).forEach((node, column) => {
    node.column = column;
  });
  return nodes;
}
