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
import io.treegame.query.Value;
import io.treegame.query.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts the value of a field into a draft. The list under {@code root} or {@code moves} may also
 * come inside a string, and a tree may also come as nested nodes.
 */
final class FieldReader {
  /** Extra memory that is counted for each nested node: its objects, and its place in the queue. */
  private static final int NESTED_NODE_BYTES = 96;

  private static final class Node {
    @Nullable Value value;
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
      readList(cursor, draft.add(key, Value.LIST));
    } else if (inString != null) {
      readListInString(inString, key, draft.add(key, Value.LIST));
    } else if (kind == Kind.OBJECT && key.field() == Field.ROOT) {
      readNodes(cursor, draft.addNested(key));
    } else {
      draft.add(key, valueOf(cursor, kind));
    }
  }

  private static Value valueOf(Cursor cursor, Kind kind) {
    Value value = cursor.value();
    cursor.skip(kind);
    return value;
  }

  private static void readList(Cursor cursor, Values list) {
    cursor.readRun(list);
    for (Kind kind; (kind = cursor.next()) != Kind.END; ) {
      if (kind == Kind.NULL) {
        list.addGap();
      } else {
        list.add(valueOf(cursor, kind));
      }
    }
  }

  /**
   * Reads a list such as "[1,2,3]". A syntax error inside the string leaves the rest of the query
   * readable, so it is {@code invalid_field} and not {@code malformed}.
   */
  private static void readListInString(TextCursor cursor, Key key, Values list) {
    try {
      cursor.next();
      readList(cursor, list);
      cursor.expectEnd();
    } catch (InvalidQueryException broken) {
      if (broken.code != ErrorCode.MALFORMED) {
        throw broken;
      }
      list.add(Value.fault("in the string that holds " + key.name() + ", " + broken.reason));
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
      if (kind == Kind.END && nodes.pop().value == null) {
        found = "a node at depth " + nodes.size() + " of root has no val or value";
      } else if (kind != Kind.END && kind != Kind.NULL) {
        found = readNodeField(cursor, kind, nodes);
      }
      problem = problem == null ? found : problem;
    }
    tree.add(problem == null ? Objects.requireNonNull(root.value) : Value.fault(problem));
    for (nodes.add(root); problem == null && !nodes.isEmpty(); ) {
      Node node = nodes.remove();
      addChild(node.left, nodes, tree);
      addChild(node.right, nodes, tree);
    }
  }

  /** Reads a field of the innermost open node, and returns what is wrong with it, if anything. */
  private @Nullable String readNodeField(Cursor cursor, Kind kind, Deque<Node> open) {
    Node node = open.element();
    String name = cursor.name().limit(64).text().toLowerCase(Locale.ROOT);
    boolean isLeft = name.equals("left");
    String rule;
    if (name.equals("val") || name.equals("value")) {
      if (node.value == null) {
        node.value = valueOf(cursor, kind);
        memory.take(node.value.text().length());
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
      boolean isGap =
          kind == Kind.STRING && Rules.meansMissingChild(cursor.value().text().limit(16).text());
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
      tree.add(Objects.requireNonNull(child.value));
      waiting.add(child);
    }
  }
}
