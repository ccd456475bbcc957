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
 * What a field of a writer's schema means to a query. These are the conventions of {@code
 * docs/protobuf.md}, apart from how bytes are read.
 *
 * @param role the field of a query that this is, is a part of, or whose name it nearly has
 * @param isPart whether this is inside the message that has that role
 */
record Meaning(
    FieldDescriptor field, QuerySettings settings, @Nullable Field role, boolean isPart) {
  private static final Pattern KNOWN_WRAPPERS =
      Pattern.compile("google\\.protobuf\\.(\\w*Value|Struct|Empty)");

  /** What schemas call the constant of an enum that means "not set". */
  private static final Pattern UNSET =
      Pattern.compile(
          "(?i)default|no|(.*_)?(un(specified|known|set|defined)|not_set|none|invalid)");

  /** Takes the field of a query, or of a batch, whose own fields may have roles. */
  static Meaning inQuery(FieldDescriptor field, QuerySettings settings) {
    String name = nameOf(field, settings);
    Field role = Field.named(name);
    if (role == null && !isKept(name, settings)) {
      role = Field.resembling(name);
    }
    return new Meaning(field, settings, settings.pathSteps().contains(name) ? null : role, false);
  }

  /**
   * Returns the JSON name if the settings use that. A oneof that is named after a field of a query
   * is that field, with a choice of types.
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

  /** Returns whether this field's message stands for the one field that it holds. */
  boolean isWrapper(Descriptor message) {
    int fields = message.getFields().size();
    boolean holdsOne =
        fields <= 1 || message.getOneofs().stream().anyMatch(one -> one.getFieldCount() == fields);
    return holdsOne && (role != null || KNOWN_WRAPPERS.matcher(message.getFullName()).matches());
  }

  /** Returns whether the field means something also when a value lacks it. */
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
      // Where there is no other way to ask, no moves are a game that has not begun.
      case MOVES ->
          field.isRepeated()
              && Field.named(name()) == Field.MOVES
              && field.getContainingType().getFields().stream()
                  .noneMatch(other -> Field.named(nameOf(other, settings)) == Field.X);
      case ROOT, N, ID -> false;
    };
  }

  /**
   * Returns the value of a oneof's case whose name says more than its content, or null if the name
   * can be dropped.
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
   * Even an unset field matters if it is kept, or if {@code query.strict} would reject its name.
   */
  private boolean saysNothingByDefault() {
    return Field.named(name()) != null
        && !isKept(name(), settings)
        && valueOf((EnumValueDescriptor) field.getDefaultValue()).kind() == Kind.NULL;
  }

  /** Constants share the scope of their enum, so the style guide has LAYOUT_HEAP for HEAP. */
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
