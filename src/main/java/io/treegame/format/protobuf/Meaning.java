package io.treegame.format.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.Field;
import io.treegame.query.Kind;
import io.treegame.query.QuerySettings;
import io.treegame.query.Value;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a field of a writer's schema means to a query. Fields are matched by name, as in JSON, and
 * this class has the conventions for what JSON lacks: wrapper messages ({@link #isWrapper}), oneofs
 * ({@link #nameOf}, {@link #valueOfCase}), enums ({@link #valueOf}), and fields that are left out
 * because they are at their default ({@link #isShownAtDefault}).
 *
 * @param role the query's field that this field is, lies inside, or seems to be a misspelling of
 * @param isPart whether this field lies inside the message that has that role, as {@code val} does
 *     inside a nested {@code root}
 */
record Meaning(
    FieldDescriptor field, QuerySettings settings, @Nullable Field role, boolean isPart) {
  private static final Pattern KNOWN_WRAPPERS =
      Pattern.compile("google\\.protobuf\\.(\\w*Value|Struct|Empty)");

  /** What schemas call the constant of an enum that means "not set". */
  private static final Pattern UNSET =
      Pattern.compile(
          "(?i)default|no|(.*_)?(un(specified|known|set|defined)|not_set|none|invalid)");

  /**
   * Returns the meaning of a field that stands directly in a query's or a batch's message. Only
   * there does a field's name give it a role.
   */
  static Meaning inQuery(FieldDescriptor field, QuerySettings settings) {
    String name = nameOf(field, settings);
    Field role = Field.named(name);
    if (role == null && !isKept(name, settings)) {
      role = Field.resembling(name);
    }
    return new Meaning(field, settings, settings.pathSteps().contains(name) ? null : role, false);
  }

  /**
   * Returns the name under which a field is shown. That is its JSON name if {@code query.path} or
   * {@code query.keep} uses that. A case of a oneof that is named after a query's field, as in
   * <code>oneof x { int64 x_node = 1; string x_word = 2; }</code>, has the oneof's name.
   */
  static String nameOf(FieldDescriptor field, QuerySettings settings) {
    String jsonName = field.getJsonName();
    if (settings.pathSteps().contains(jsonName) || isKept(jsonName, settings)) {
      return jsonName;
    }
    OneofDescriptor oneof = field.getContainingOneof();
    return oneof != null
            && Field.named(oneof.getName()) != null
            && Field.named(field.getName()) == null
        ? oneof.getName()
        : field.getName();
  }

  String name() {
    return nameOf(field, settings);
  }

  /**
   * Returns whether this field's message stands for the value inside it. That holds for Google's
   * wrappers, {@code Struct}, {@code Value} and {@code ListValue}, and within a query's field for
   * any message with just one field or one oneof.
   */
  boolean isWrapper(Descriptor message) {
    int fields = message.getFields().size();
    boolean holdsOne =
        fields <= 1 || message.getOneofs().stream().anyMatch(one -> one.getFieldCount() == fields);
    return holdsOne && (role != null || KNOWN_WRAPPERS.matcher(message.getFullName()).matches());
  }

  /**
   * Returns whether the cursor shows the field, with its default, when the bytes lack it. Proto3
   * writes nothing for a 0, an empty string or an enum's first constant, yet these can matter: as a
   * label, as a layout such as {@code HEAP = 0}, or as a kept field.
   */
  boolean isShownAtDefault() {
    boolean hasDefault = !field.hasPresence() || field.hasDefaultValue();
    if (isPart) {
      return hasDefault && name().matches("(?i)val(ue)?");
    }
    if (role == null) {
      return settings.pathSteps().contains(name()) || (hasDefault && isKept(name(), settings));
    }
    return switch (role) {
      case X, Y -> !field.hasPresence() && !field.isRepeated();
      case LAYOUT, RULES, SCORES ->
          field.hasDefaultValue()
              || (hasDefault
                  && !field.isRepeated()
                  && field.getType() == FieldDescriptor.Type.ENUM
                  && !saysNothingByDefault());
      // In a message without a field x, an empty list of moves is a game that has not begun.
      case MOVES ->
          field.isRepeated()
              && Field.named(name()) == Field.MOVES
              && field.getContainingType().getFields().stream()
                  .noneMatch(other -> Field.named(nameOf(other, settings)) == Field.X);
      case ROOT, N, ID -> false;
    };
  }

  /**
   * Returns the value that a oneof's case has because of its name, or null if its content is its
   * value. A case that is an empty message stands for its name. A case is a fault if its name may
   * carry a meaning that would be lost: when another case has the same type, or when it names a
   * layout.
   */
  @Nullable Value valueOfCase() {
    OneofDescriptor oneof = field.getContainingOneof();
    if (role == null || oneof == null || (!isPart && !name().equals(oneof.getName()))) {
      return null;
    }
    if (field.getType() == FieldDescriptor.Type.MESSAGE
        && field.getMessageType().getFields().isEmpty()) {
      // Such as "heap" or "best". Among the nodes of a tree, it can only be a missing child.
      String word = wordIn(field.getName(), oneof.getName()).toLowerCase(Locale.ROOT);
      return role == Field.ROOT ? Scalar.NULL : string(word);
    }
    boolean hasTwin =
        oneof.getFields().stream()
            .anyMatch(other -> !other.equals(field) && typeOf(other).equals(typeOf(field)));
    boolean namesLayout = role == Field.ROOT && field.getName().matches("(?i).*(heap|level).*");
    if (role == Field.ID || !(hasTwin || namesLayout)) {
      return null;
    }
    String advice =
        namesLayout
            ? "put the layout in a field of that name"
            : "give the oneof one case of each type";
    return Value.fault(
        "%s is given as %s, and that name may change its meaning; %s"
            .formatted(role.label(), UserText.excerpt(field.getName()), advice));
  }

  Value valueOf(EnumValueDescriptor constant) {
    String name = constant.getName();
    if (constant.getType().getFullName().equals("google.protobuf.NullValue")) {
      return Scalar.NULL;
    }
    if (role != Field.LAYOUT && role != Field.RULES) {
      return string(name);
    }
    String word = wordIn(name, constant.getType().getName() + " " + field.getName() + " order");
    if (constant.getIndex() == 0 && Stream.of(name, word).anyMatch(UNSET.asMatchPredicate())) {
      return Scalar.NULL;
    }
    return string(role.choiceNamed(word) == null ? name : word);
  }

  /**
   * Returns whether this enum's default means "not set", so that the field can be left out. It
   * cannot if it is kept, or if its name is unknown, which {@code query.strict} would reject.
   */
  private boolean saysNothingByDefault() {
    return Field.named(name()) != null
        && !isKept(name(), settings)
        && valueOf((EnumValueDescriptor) field.getDefaultValue()).kind() == Kind.NULL;
  }

  /**
   * Returns the name without the words that occur in {@code scope}, so LAYOUT_HEAP becomes HEAP.
   * Protobuf's style guide asks for such prefixes, because the constants of neighbouring enums
   * share one namespace.
   */
  private static String wordIn(String name, String scope) {
    return Stream.of(name.split("_|(?<=[a-z])(?=[A-Z])"))
        .filter(word -> !scope.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT)))
        .collect(Collectors.joining("_"));
  }

  private static Object typeOf(FieldDescriptor field) {
    return field.getType() == FieldDescriptor.Type.MESSAGE
        ? field.getMessageType()
        : field.getType();
  }

  private static boolean isKept(String name, QuerySettings settings) {
    return settings.keep().stream().anyMatch(name::equalsIgnoreCase);
  }

  private static Value string(String text) {
    return Value.of(Kind.STRING, Slice.of(text));
  }
}
