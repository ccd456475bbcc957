package io.treegame.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a field means under the settings.
 *
 * @param field the field that it names, or is a slip for
 * @param isSlip whether it only resembles that field's name
 * @param keptAs its spelling in {@code query.keep}, if it is listed there
 * @param isUnknown whether it is neither a field's name nor kept
 */
public record Key(
    String name,
    @Nullable Field field,
    boolean isSlip,
    @Nullable String keptAs,
    boolean isUnknown) {

  public static Key of(String name, List<String> keep) {
    Field field = Field.named(name);
    String keptAs =
        keep.contains(name)
            ? name
            : keep.stream().filter(name::equalsIgnoreCase).findFirst().orElse(null);
    boolean isUnknown = field == null && keptAs == null;
    Field resembled = isUnknown ? Field.resembling(name) : null;
    return new Key(name, isUnknown ? resembled : field, resembled != null, keptAs, isUnknown);
  }
}
