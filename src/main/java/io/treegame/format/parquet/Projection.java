package io.treegame.format.parquet;

import io.treegame.format.parquet.Node.Shape;
import io.treegame.query.Field;
import io.treegame.query.Key;
import io.treegame.query.QuerySettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * Chooses the columns that a result can depend on. Where the schema shows no query, it takes all of
 * them, so that a row is opened or rejected exactly as its JSON would be.
 */
final class Projection {
  /**
   * Debezium's field for the kind of change. It is read to tell a delete, which has no row, from a
   * bad query.
   */
  private static final String OPERATION = "op";

  private final QuerySettings settings;
  private final Map<String, String> keptTypes = new HashMap<>();
  private final MessageType schema;

  Projection(MessageType all, QuerySettings settings) {
    this.settings = settings;
    schema = new MessageType(all.getName(), fieldsOf(Node.of(all), settings.pathSteps()));
  }

  MessageType schema() {
    return schema;
  }

  Map<String, String> keptTypes() {
    return keptTypes;
  }

  private List<Type> fieldsOf(Node struct, List<String> path) {
    List<Type> needed = new ArrayList<>();
    boolean leadsToQuery = false;
    for (Node child : struct.children()) {
      Type field = child.type();
      Key key = Key.of(field.getName(), settings.keep());
      if (path.isEmpty() && key.keptAs() != null) {
        keptTypes.putIfAbsent(key.keptAs(), KeptColumn.toText(field));
      }
      boolean isStep = !path.isEmpty() && key.name().equals(path.get(0));
      leadsToQuery |= path.isEmpty() ? key.field() == Field.ROOT : isStep;
      if (isStep && child.shape() == Shape.STRUCT) {
        List<Type> inside = fieldsOf(child, path.subList(1, path.size()));
        needed.add(field.asGroupType().withNewFields(inside));
      } else if (path.isEmpty() ? matters(key) : isStep || key.name().equals(OPERATION)) {
        needed.add(field);
      }
    }
    return leadsToQuery ? needed : struct.type().asGroupType().getFields();
  }

  private boolean matters(Key key) {
    return key.field() != null || key.keptAs() != null || settings.strict();
  }
}
