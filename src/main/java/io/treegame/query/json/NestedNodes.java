package io.treegame.query.json;

import io.treegame.game.Tree;
import io.treegame.output.UserText;
import io.treegame.query.parsed.FieldValues;
import io.treegame.query.parsed.ParsedQuery;
import io.treegame.query.parsed.WholeNumber;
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

  static void read(JsonParser json, ParsedQuery query) {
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
  private static @Nullable Node readField(JsonParser json, Node node, ParsedQuery query) {
    String name = json.currentName().toLowerCase(Locale.ROOT);
    JsonToken token = json.nextToken();
    if (JsonQueryParser.isAbsent(json)) {
      return null;
    }
    switch (name) {
      case "val", "value" -> {
        long value = WholeNumber.parse(json.getString().strip());
        if (query.isOpen() ? !token.isScalarValue() : value == WholeNumber.INVALID) {
          refuse(json, name, query, query.isOpen() ? "must be a label" : "must be a whole number");
        } else if (node.entry != Tree.NONE) {
          refuse(json, name, query, "the node has a value already");
        } else if (query.isOpen()) {
          node.entry =
              query
                  .labels()
                  .entryFor("a node of root", json.getString(), token == JsonToken.VALUE_STRING);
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
        // Ignoring a field such as "children" or a misspelt "left" would silently solve a different
        // tree.
        if (token.isStructStart()) {
          refuse(json, name, query, "only left and right may hold nodes");
        } else if (query.unknownFields.strict()) {
          refuse(json, name, query, "a node has only val, left and right (query.strict)");
        }
      }
    }
    return null;
  }

  private static void refuse(JsonParser json, String name, ParsedQuery query, String rule) {
    String found = JsonQueryParser.skipValue(json);
    query.invalid(UserText.excerpt(name) + " in a node of root is " + found + ", but " + rule);
  }

  private static void addChild(@Nullable Node child, Deque<Node> waiting, ParsedQuery query) {
    if (child == null) {
      query.addMissingChild();
    } else {
      query.addEntry(child.entry);
      waiting.add(child);
    }
  }
}
