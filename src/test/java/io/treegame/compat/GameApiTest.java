package io.treegame.compat;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.game.IllegalTreeException.Defect;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Code that was written or compiled against the released {@code io.treegame.game} still works.
 *
 * <p>Each fact that such code can rely on is a line of text. New lines may appear, but every
 * released line has to stay.
 */
class GameApiTest {
  @Test
  void everyReleasedTypeAndMemberIsUnchanged() throws Exception {
    List<String> current = new ArrayList<>();
    for (String name : List.of("Tree", "IllegalTreeException", "IllegalTreeException$Defect")) {
      current.addAll(describe(Class.forName("io.treegame.game." + name)));
    }
    assertThat(current).containsAll(Released.lines("game-api.txt"));
  }

  @Test
  void defectsKeepTheirOrderOfPrecedence() {
    assertThat(Stream.of(Defect.values()).map(Defect::name))
        .containsSubsequence("EMPTY", "ORPHAN", "EVEN_SIZE", "OUT_OF_RANGE", "DUPLICATE");
  }

  private static List<String> describe(Class<?> type) throws IllegalAccessException {
    List<String> lines = new ArrayList<>(List.of(type.toGenericString()));
    for (Class<?> parent = type.getSuperclass(); parent != null; parent = parent.getSuperclass()) {
      lines.add(type.getName() + " extends " + parent.getName());
    }
    for (Field field : type.getFields()) {
      // The compiler copies a constant's value into the code that uses it.
      boolean constant = Modifier.isStatic(field.getModifiers()) && field.getType().isPrimitive();
      lines.add(field.toGenericString() + (constant ? " = " + field.get(null) : ""));
    }
    for (Method method : type.getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers())) {
        lines.add(describe(method));
      }
    }
    return lines;
  }

  private static String describe(Method method) {
    return "%s %s %s.%s(%s)%s%s"
        .formatted(
            Modifier.toString(method.getModifiers() & Modifier.methodModifiers()),
            name(method.getAnnotatedReturnType()),
            method.getDeclaringClass().getName(),
            method.getName(),
            Stream.of(method.getAnnotatedParameterTypes())
                .map(GameApiTest::name)
                .collect(joining(", ")),
            method.isVarArgs() ? " varargs" : "",
            Stream.of(method.getExceptionTypes())
                .map(thrown -> " throws " + thrown.getName())
                .collect(joining()));
  }

  /** Marks a nullable type with "?", since Kotlin and null checkers enforce that annotation. */
  private static String name(AnnotatedType type) {
    String name =
        type instanceof AnnotatedArrayType array
            ? name(array.getAnnotatedGenericComponentType()) + "[]"
            : type.getType().getTypeName();
    return type.isAnnotationPresent(Nullable.class) ? name + "?" : name;
  }
}
