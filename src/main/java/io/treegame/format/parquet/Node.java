package io.treegame.format.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.listType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.mapType;

import io.treegame.output.Slice;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/**
 * A part of a schema, without the groups that only wrap a list or a map. Reading and writing both
 * follow it.
 *
 * @param children the fields of a struct, the item of a list, or the key and the value of a map
 * @param level the definition level at which it is not null. At the next one a list has an item.
 * @param repetition the repetition level at which a list or a map has another item
 * @param first the index of its first leaf among the schema's columns
 * @param end the index after that of its last leaf
 */
record Node(
    Slice name,
    Shape shape,
    Type type,
    List<Node> children,
    int level,
    int repetition,
    int first,
    int end) {
  enum Shape {
    SCALAR,
    STRUCT,
    LIST,
    MAP
  }

  static Node of(MessageType schema) {
    return valueOf(schema, 0, 0, 0);
  }

  private static Node fieldOf(Type field, int outerLevel, int outerRepetition, int first) {
    if (field.isRepetition(Repetition.REPEATED)) {
      Node item = valueOf(field, outerLevel + 1, outerRepetition + 1, first);
      return parent(field, Shape.LIST, List.of(item), outerLevel, outerRepetition + 1);
    }
    int level = field.isRepetition(Repetition.OPTIONAL) ? outerLevel + 1 : outerLevel;
    return valueOf(field, level, outerRepetition, first);
  }

  private static Node valueOf(Type type, int level, int repetition, int first) {
    if (level > Levels.MAX) {
      throw new UnsupportedOperationException("is nested deeper than " + Levels.MAX + " levels");
    }
    if (type.isPrimitive()) {
      return new Node(
          Slice.ofName(type.getName()),
          Shape.SCALAR,
          type,
          List.of(),
          level,
          repetition,
          first,
          first + 1);
    }
    GroupType group = type.asGroupType();
    LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
    boolean isMap = mapType().equals(annotation) || annotation instanceof MapKeyValueTypeAnnotation;
    if ((isMap || listType().equals(annotation))
        && group.getFieldCount() == 1
        && group.getType(0).isRepetition(Repetition.REPEATED)) {
      Node item = valueOf(group.getType(0), level + 1, repetition + 1, first);
      boolean hasKeys = isMap && item.children.size() == 2 && item.child(0).shape == Shape.SCALAR;
      List<Node> inside = hasKeys || wrapsItem(item, group) ? item.children : List.of(item);
      return parent(type, hasKeys ? Shape.MAP : Shape.LIST, inside, level, repetition + 1);
    }
    List<Node> fields = new ArrayList<>();
    for (Type field : group.getFields()) {
      int next = fields.isEmpty() ? first : fields.get(fields.size() - 1).end;
      fields.add(fieldOf(field, level, repetition, next));
    }
    return parent(type, Shape.STRUCT, fields, level, repetition);
  }

  /**
   * Returns whether the repeated field of a list only wraps the item, as is standard. In the legacy
   * shapes it is the item itself. The rules are those in LogicalTypes.md of the specification.
   */
  private static boolean wrapsItem(Node repeated, GroupType list) {
    String name = repeated.type.getName();
    return repeated.shape == Shape.STRUCT
        && repeated.children.size() == 1
        && !repeated.child(0).type.isRepetition(Repetition.REPEATED)
        && !name.equals("array")
        && !name.equals(list.getName() + "_tuple");
  }

  private static Node parent(Type type, Shape shape, List<Node> inside, int level, int repetition) {
    if (inside.isEmpty()) {
      throw new IllegalArgumentException("the schema has a group without fields");
    }
    int first = inside.get(0).first;
    int end = inside.get(inside.size() - 1).end;
    return new Node(
        Slice.ofName(type.getName()), shape, type, inside, level, repetition, first, end);
  }

  int outerLists() {
    return shape == Shape.LIST || shape == Shape.MAP ? repetition - 1 : repetition;
  }

  Node child(int index) {
    return children.get(index);
  }
}
