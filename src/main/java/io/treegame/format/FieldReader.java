package io.treegame.format;

import io.treegame.format.spi.Cursor;
import io.treegame.format.text.TextCursor;
import io.treegame.output.UserText;
import io.treegame.query.Draft;
import io.treegame.query.ErrorCode;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Key;
import io.treegame.query.Kind;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Rules;
import io.treegame.query.Slice;
import io.treegame.query.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts the value of a field into a draft. A list may be one, be in a string, or be nested nodes.
 */
final class FieldReader {
  /** The objects for a node, and its place in the queue. */
  private static final int NESTED_NODE_BYTES = 48;

  private static final class Node {
    @Nullable Integer entry;
    @Nullable Node left;
    @Nullable Node right;
  }

  private final boolean strict;
  private final MemoryLimit memory;

  FieldReader(boolean strict, MemoryLimit memory) {
    this.strict = strict;
    this.memory = memory;
  }

  void read(Cursor cursor, Kind kind, Key key, Draft draft) {
    if (kind == Kind.NULL) {
      return;
    }
    boolean takesList = key.field() == Field.ROOT || key.field() == Field.MOVES;
    TextCursor inString =
        takesList && kind == Kind.STRING ? TextCursor.ofList(cursor.listText(), key.field()) : null;
    if (takesList && kind == Kind.LIST) {
      readList(cursor, addList(key, draft));
    } else if (inString != null) {
      readListInString(inString, key, addList(key, draft));
    } else if (kind == Kind.OBJECT && key.field() == Field.ROOT) {
      draft.markNested();
      readNodes(cursor, addList(key, draft));
    } else {
      draft.add(key, cursor.readEntry(kind, draft.values()));
    }
  }

  private static Values addList(Key key, Draft draft) {
    return draft.add(key, draft.values().entryFor(Kind.LIST, Slice.EMPTY));
  }

  private static void readList(Cursor cursor, Values list) {
    cursor.readNumbers(list);
    for (Kind kind; (kind = cursor.next()) != Kind.END; ) {
      if (kind == Kind.NULL) {
        list.addGap();
      } else {
        list.add(cursor.readEntry(kind, list));
      }
    }
  }

  /** The value around the string is not broken by it, so a syntax error makes the field invalid. */
  private static void readListInString(TextCursor cursor, Key key, Values list) {
    try {
      cursor.next();
      readList(cursor, list);
      cursor.expectEnd();
    } catch (InvalidQueryException broken) {
      if (broken.code != ErrorCode.MALFORMED) {
        throw broken;
      }
      list.add(fault("in the string that holds " + key.name() + ", " + broken.reason, list));
    }
  }

  /** Reads {@code {"val":1,"left":{...},"right":{...}}} into level order, without recursion. */
  private void readNodes(Cursor cursor, Values tree) {
    Node root = new Node();
    Deque<Node> nodes = new ArrayDeque<>(List.of(root));
    String problem = null;
    while (!nodes.isEmpty()) {
      Kind kind = cursor.next();
      String found = null;
      if (kind == Kind.END && nodes.pop().entry == null) {
        found = "a node at depth " + nodes.size() + " of root has no val or value";
      } else if (kind != Kind.END && kind != Kind.NULL) {
        found = readNodeField(cursor, kind, nodes, tree);
      }
      problem = problem == null ? found : problem;
    }
    tree.add(problem == null ? Objects.requireNonNull(root.entry) : fault(problem, tree));
    for (nodes.add(root); problem == null && !nodes.isEmpty(); ) {
      Node node = nodes.remove();
      addChild(node.left, nodes, tree);
      addChild(node.right, nodes, tree);
    }
  }

  /** Reads a field of the innermost open node, and returns what is wrong with it, if anything. */
  private @Nullable String readNodeField(Cursor cursor, Kind kind, Deque<Node> open, Values tree) {
    Node node = open.element();
    String name = cursor.name().limit(64).text().toLowerCase(Locale.ROOT);
    boolean isLeft = name.equals("left");
    String rule;
    if (name.equals("val") || name.equals("value")) {
      if (node.entry == null) {
        node.entry = cursor.readEntry(kind, tree);
        return null;
      }
      rule = "is its second value";
    } else if (isLeft || name.equals("right")) {
      if (kind == Kind.OBJECT && (isLeft ? node.left : node.right) == null) {
        memory.take(NESTED_NODE_BYTES);
        open.push(new Node());
        node.left = isLeft ? open.element() : node.left;
        node.right = isLeft ? node.right : open.element();
        return null;
      }
      boolean isGap = kind == Kind.STRING && Rules.meansMissingChild(cursor.text().limit(8).text());
      rule = isGap ? null : "must be one node or null";
    } else if (kind.isContainer()) {
      // To ignore a field such as "children", or a misspelt "left", would solve another tree.
      rule = "holds more, but only left and right may hold nodes";
    } else {
      rule = strict ? "is unknown: a node has only val, left and right (query.strict)" : null;
    }
    cursor.skip(kind);
    return rule == null ? null : UserText.excerpt(name) + " in a node of root " + rule;
  }

  private static void addChild(@Nullable Node child, Deque<Node> waiting, Values tree) {
    if (child == null) {
      tree.addGap();
    } else {
      tree.add(Objects.requireNonNull(child.entry));
      waiting.add(child);
    }
  }

  private static int fault(String reason, Values list) {
    return list.entryFor(Kind.FAULT, Slice.of(reason));
  }
}
