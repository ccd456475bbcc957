package io.treegame.format.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.treegame.format.spi.QueryArrays;
import io.treegame.query.Field;
import io.treegame.query.QuerySettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to read one message of a schema under the settings. It is worked out once, when needed. */
final class MessageType {
  /** The types of one schema. Threads may share it. */
  static final class Catalog {
    final QuerySettings settings;
    private final Map<Descriptor, MessageType> types = new ConcurrentHashMap<>();

    Catalog(QuerySettings settings) {
      this.settings = settings;
    }

    MessageType typeOf(Descriptor message) {
      MessageType known = types.get(message);
      return known != null ? known : types.computeIfAbsent(message, m -> new MessageType(m, this));
    }
  }

  static final QueryArrays<FieldDescriptor> ARRAYS =
      new QueryArrays<>(
          Member::nameOf,
          field ->
              field.isRepeated() && field.getType() == FieldDescriptor.Type.MESSAGE
                  ? field.getMessageType().getFields().stream()
                  : Stream.empty());

  private static final Pattern KNOWN_WRAPPERS =
      Pattern.compile("google\\.protobuf\\.(\\w*Value|Struct|Empty)|treegame\\.v1\\.Label");

  final List<Member> members;

  /** The members that mean something also when a value lacks them. */
  final List<Member> shownAtDefault;

  /** The fields with a batch's queries, if this is one. */
  final List<FieldDescriptor> queryArrays;

  private final Descriptor descriptor;

  private MessageType(Descriptor descriptor, Catalog catalog) {
    this.descriptor = descriptor;
    List<FieldDescriptor> fields = descriptor.getFields();
    boolean isQuery = fields.stream().anyMatch(f -> Field.named(Member.nameOf(f)) == Field.ROOT);
    members = fields.stream().map(field -> new Member(field, isQuery, catalog)).toList();
    shownAtDefault = members.stream().filter(member -> member.isShownAtDefault).toList();
    queryArrays = ARRAYS.among(fields, catalog.settings);
  }

  /** Returns whether a message holds at most one field at a time, and so can stand for it. */
  static boolean holdsOneField(Descriptor message) {
    int fields = message.getFields().size();
    return fields <= 1
        || message.getOneofs().stream().anyMatch(oneof -> oneof.getFieldCount() == fields);
  }

  /** Returns whether a message stands for its field wherever it is used. */
  static boolean isKnownWrapper(Descriptor message) {
    return KNOWN_WRAPPERS.matcher(message.getFullName()).matches() && holdsOneField(message);
  }

  @Nullable Member member(int number) {
    FieldDescriptor field = descriptor.findFieldByNumber(number);
    return field == null ? null : members.get(field.getIndex());
  }
}
