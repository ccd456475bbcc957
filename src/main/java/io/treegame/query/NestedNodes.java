package io.treegame.query;

import io.treegame.game.Tree;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads a tree of {@code {"val":1,"left":{...},"right":{...}}} into level order. */
final class NestedNodes {
  private static final class Node {
    int entry = Tree.NONE;
    @Nullable Node left;
    @Nullable Node right;
  }

  private NestedNodes() {}

  static void read(JsonParser json, Query query) {
    Node root = new Node();
    Deque<Node> open = new ArrayDeque<>();
    open.push(root);
    while (!open.isEmpty()) {
      if (json.nextToken() == JsonToken.PROPERTY_NAME) {
        Node child = readField(json, open.element(), query);
        if (child != null) {
          open.push(child);
        }
      } else if (open.pop().entry == Tree.NONE) {
        query.invalid("a node at depth " + open.size() + " of root has no val or value");
      }
    }
    query.nested = true;
    query.addEntry(root.entry);
    for (open.add(root); !open.isEmpty(); ) {
      Node node = open.remove();
      addChild(node.left, open, query);
      addChild(node.right, open, query);
    }
  }

  /** Returns the child that the field opens, if any. */
  private static @Nullable Node readField(JsonParser json, Node node, Query query) {
    String name = json.currentName().toLowerCase(Locale.ROOT);
    JsonToken token = json.nextToken();
    if (JsonReader.isAbsent(json)) {
      return null;
    }
    switch (name) {
      case "val", "value" -> {
        long value = WholeNumber.parse(json.getString().strip());
        if (value == WholeNumber.INVALID) {
          refuse(json, name, query, "must be a whole number");
        } else if (node.entry != Tree.NONE) {
          refuse(json, name, query, "the node has a value already");
        } else {
          node.entry = query.entryFor(value);
        }
      }
      case "left", "right" -> {
        boolean left = name.equals("left");
        if (token == JsonToken.START_OBJECT && (left ? node.left : node.right) == null) {
          Node child = new Node();
          node.left = left ? child : node.left;
          node.right = left ? node.right : child;
          return child;
        }
        if (token != JsonToken.VALUE_STRING || !FieldValues.meansMissingChild(json.getString())) {
          refuse(json, name, query, "must be one node or null");
        }
      }
      default -> {
        // Skipping "children" or a misspelt "left" would answer for a different tree.
        if (token.isStructStart()) {
          refuse(json, name, query, "only left and right may hold nodes");
        }
      }
    }
    return null;
  }

  private static void refuse(JsonParser json, String name, Query query, String rule) {
    String found = JsonReader.skipValue(json);
    query.invalid(UserText.excerpt(name) + " in a node of root is " + found + ", but " + rule);
  }

  private static void addChild(@Nullable Node child, Deque<Node> waiting, Query query) {
    if (child == null) {
      query.addMissingChild();
    } else {
      query.addEntry(child.entry);
      waiting.add(child);
    }
  }
}
