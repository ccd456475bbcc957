package io.treegame.query;

/**
 * What a draft asks, once its fields have passed the {@link Validator}.
 *
 * @param namesX whether red's opening is given, as opposed to the best one
 * @param isInProgress whether the draft's moves are to be played, in place of x and y
 */
record Question(
    Layout layout,
    Rules rules,
    boolean namesX,
    boolean namesY,
    boolean isInProgress,
    boolean scores) {}
