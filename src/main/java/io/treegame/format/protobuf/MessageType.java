package io.treegame.format.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.treegame.format.spi.QueryArrays;
import io.treegame.query.Field;
import io.treegame.query.QuerySettings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to read one message of a schema under the settings. It is worked out once, when needed. */
final class MessageType {
  /** The types of one schema. Threads may share it. */
  static final class Catalog {
    private record Use(Descriptor message, @Nullable Field role) {}

    private final QuerySettings settings;
    private final Map<Use, MessageType> types = new ConcurrentHashMap<>();

    Catalog(QuerySettings settings) {
      this.settings = settings;
    }

    /**
     * Returns how to read a message. The role is the query's field that the message is the value
     * of, or lies inside, if any.
     */
    MessageType typeOf(Descriptor message, @Nullable Field role) {
      Use use = new Use(message, role);
      MessageType known = types.get(use);
      return known != null ? known : types.computeIfAbsent(use, any -> new MessageType(use, this));
    }
  }

  /** Whether the message has a field for a tree. */
  final boolean isQuery;

  /** The members that mean something also when a value lacks them. */
  final List<Member> shownAtDefault;

  private final Descriptor descriptor;
  private final List<Member> members;
  private final @Nullable Member[] byLowNumber = new Member[32];
  private final QueryArrays<FieldDescriptor> batchRule;
  private final List<FieldDescriptor> queryArrays;

  private MessageType(Catalog.Use use, Catalog catalog) {
    descriptor = use.message();
    QuerySettings settings = catalog.settings;
    List<FieldDescriptor> fields = descriptor.getFields();
    batchRule =
        new QueryArrays<>(field -> Meaning.nameOf(field, settings), MessageType::itemFields);
    queryArrays = batchRule.among(fields, settings);
    isQuery =
        fields.stream().map(batchRule.name()).anyMatch(name -> Field.named(name) == Field.ROOT);
    boolean givesRoles = use.role() == null && (isQuery || !queryArrays.isEmpty());
    members =
        fields.stream()
            .map(
                field ->
                    givesRoles
                        ? Meaning.inQuery(field, settings)
                        : new Meaning(field, settings, use.role(), use.role() != null))
            .map(meaning -> new Member(meaning, catalog))
            .toList();
    shownAtDefault = members.stream().filter(member -> member.isShownAtDefault).toList();
    Arrays.setAll(byLowNumber, this::search);
  }

  /** Returns the field with a batch's queries, or null if this is no batch. */
  @Nullable Member queryArray() {
    return queryArrays.isEmpty() ? null : members.get(batchRule.only(queryArrays).getIndex());
  }

  /** Returns the field of a wrapper that is at its default when nothing is on the wire, if any. */
  @Nullable Member fieldWhenEmpty() {
    return members.isEmpty() || members.get(0).hasPresence ? null : members.get(0);
  }

  @Nullable Member member(int number) {
    return number < byLowNumber.length ? byLowNumber[number] : search(number);
  }

  private @Nullable Member search(int number) {
    FieldDescriptor field = descriptor.findFieldByNumber(number);
    return field == null ? null : members.get(field.getIndex());
  }

  private static Stream<FieldDescriptor> itemFields(FieldDescriptor field) {
    return field.isRepeated() && field.getType() == FieldDescriptor.Type.MESSAGE
        ? field.getMessageType().getFields().stream()
        : Stream.empty();
  }
}
