package io.treegame.format.protobuf;

import com.google.protobuf.AnyProto;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.ProtoType;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import io.treegame.output.UserText;
import io.treegame.query.InvalidQueryException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Turns {@code .proto} text into descriptors. Square's Wire parses it, and the Protobuf library
 * resolves the names of its types. Only what affects the reading of a value is carried over.
 *
 * <p>It reads proto2 and proto3, but not editions, groups or extensions.
 */
final class ProtoText {
  /** Registries expect their clients to have these, so they list none of them as a reference. */
  private static final List<FileDescriptor> WELL_KNOWN =
      List.of(
          AnyProto.getDescriptor(),
          DurationProto.getDescriptor(),
          EmptyProto.getDescriptor(),
          FieldMaskProto.getDescriptor(),
          StructProto.getDescriptor(),
          TimestampProto.getDescriptor(),
          WrappersProto.getDescriptor());

  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]++=*");

  private final boolean isProto3;

  private ProtoText(boolean isProto3) {
    this.isProto3 = isProto3;
  }

  /**
   * Parses a schema, or throws an {@link InvalidQueryException}.
   *
   * @param imports the texts that it imports, each after those that it needs
   */
  static FileDescriptor parse(String schema, List<String> imports) {
    List<FileDescriptor> files = new ArrayList<>(WELL_KNOWN);
    try {
      for (String text : imports) {
        files.add(build(text, "import" + files.size(), files));
      }
      return build(schema, "schema", files);
    } catch (DescriptorValidationException
        | InvalidProtocolBufferException
        | RuntimeException
        | StackOverflowError broken) {
      String cause = Objects.requireNonNullElse(broken.getMessage(), "it is nested too deeply");
      throw InvalidQueryException.malformed(
          "the writer's Protobuf schema cannot be parsed: " + UserText.shortened(cause, 160));
    }
  }

  /** A file sees all the files before it, so its own list of imports is not needed. */
  private static FileDescriptor build(String text, String name, List<FileDescriptor> earlier)
      throws DescriptorValidationException, InvalidProtocolBufferException {
    // Confluent's clients for Python, Go and .NET register a descriptor in base64. Confluent's
    // registry turns that into text, but Apicurio returns it as it is.
    FileDescriptorProto.Builder file =
        BASE64.matcher(text).matches()
            ? FileDescriptorProto.newBuilder().mergeFrom(Base64.getDecoder().decode(text))
            : fileOf(ProtoParser.Companion.parse(Location.get(name), text));
    file.setName(name).clearDependency().clearPublicDependency().clearWeakDependency();
    earlier.forEach(one -> file.addDependency(one.getName()));
    // A type that is not found, such as google.type.Date, gets a placeholder. Most are never read.
    return FileDescriptor.buildFrom(file.build(), earlier.toArray(FileDescriptor[]::new), true);
  }

  private static FileDescriptorProto.Builder fileOf(ProtoFileElement parsed) {
    boolean isProto3 = parsed.getSyntax() == Syntax.PROTO_3;
    FileDescriptorProto.Builder file =
        FileDescriptorProto.newBuilder()
            .setSyntax(isProto3 ? "proto3" : "proto2")
            .setPackage(Objects.requireNonNullElse(parsed.getPackageName(), ""));
    new ProtoText(isProto3).addTypes(parsed.getTypes(), file::addMessageType, file::addEnumType);
    return file;
  }

  private void addTypes(
      List<TypeElement> types,
      Consumer<DescriptorProto> messages,
      Consumer<EnumDescriptorProto> enums) {
    for (TypeElement type : types) {
      if (type instanceof MessageElement message) {
        messages.accept(messageOf(message));
      } else if (type instanceof EnumElement choices) {
        var built = EnumDescriptorProto.newBuilder().setName(choices.getName());
        choices
            .getConstants()
            .forEach(one -> built.addValueBuilder().setName(one.getName()).setNumber(one.getTag()));
        enums.accept(built.build());
      }
    }
  }

  private DescriptorProto messageOf(MessageElement parsed) {
    DescriptorProto.Builder message = DescriptorProto.newBuilder().setName(parsed.getName());
    // A schema that was printed from its descriptor may spell out the entries of its maps.
    message
        .getOptionsBuilder()
        .setMapEntry(parsed.getOptions().stream().anyMatch(o -> o.getName().equals("map_entry")));
    addTypes(parsed.getNestedTypes(), message::addNestedType, message::addEnumType);
    parsed.getFields().forEach(field -> addField(field, message));
    for (OneOfElement oneof : parsed.getOneOfs()) {
      int index = message.getOneofDeclCount();
      message.addOneofDeclBuilder().setName(oneof.getName());
      oneof.getFields().forEach(field -> addField(field, message).setOneofIndex(index));
    }
    return message.build();
  }

  private FieldDescriptorProto.Builder addField(FieldElement parsed, DescriptorProto.Builder to) {
    ProtoType type = ProtoType.get(parsed.getType());
    if (type.isMap()) {
      DescriptorProto.Builder entry = to.addNestedTypeBuilder().setName("_" + parsed.getName());
      entry.getOptionsBuilder().setMapEntry(true);
      addField("key", 1, Objects.requireNonNull(type.getKeyType()), entry);
      addField("value", 2, Objects.requireNonNull(type.getValueType()), entry);
      return addField(parsed.getName(), parsed.getTag(), ProtoType.get(entry.getName()), to)
          .setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
    }
    FieldDescriptorProto.Builder field = addField(parsed.getName(), parsed.getTag(), type, to);
    if (parsed.getJsonName() != null) {
      field.setJsonName(parsed.getJsonName());
    }
    if (parsed.getDefaultValue() != null
        && field.getType() != FieldDescriptorProto.Type.TYPE_BYTES) {
      field.setDefaultValue(parsed.getDefaultValue());
    }
    return parsed.getLabel() == Field.Label.REPEATED
        ? field.setLabel(FieldDescriptorProto.Label.LABEL_REPEATED)
        : field.setProto3Optional(isProto3 && parsed.getLabel() == Field.Label.OPTIONAL);
  }

  private static FieldDescriptorProto.Builder addField(
      String name, int number, ProtoType type, DescriptorProto.Builder to) {
    var field = to.addFieldBuilder().setName(name).setNumber(number);
    return type.isScalar()
        ? field.setType(
            FieldDescriptorProto.Type.valueOf("TYPE_" + type.toString().toUpperCase(Locale.ROOT)))
        : field.setTypeName(type.toString());
  }
}
