package io.treegame.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An answer with the board that it is about, for drawing.
 *
 * @param levelOrder the labels, with null for a missing child
 * @param moves the nodes that the query has coloured, as moves or as x and y
 */
public record SolvedGame(Answer answer, List<@Nullable Label> levelOrder, List<Label> moves) {}
