package io.treegame.game;

/** Thrown when the entries given to a {@link Tree} do not form a legal tree for this game. */
public final class IllegalTreeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** What can be wrong with a tree. Where several apply, the first one here is reported. */
  public enum Defect {
    /** There is no node. */
    EMPTY,
    /** A node has no parent. */
    ORPHAN,
    /** The number of nodes is even. */
    EVEN_SIZE,
    /** A value is outside 1 to n. */
    OUT_OF_RANGE,
    /** A value was used by an earlier node. */
    DUPLICATE
  }

  private final Defect defect;
  private final int position;

  IllegalTreeException(Defect defect, int position, String message) {
    super(message);
    this.defect = defect;
    this.position = position;
  }

  /** Returns what is wrong. */
  public Defect defect() {
    return defect;
  }

  /**
   * Returns the index of the first offending entry, or -1 if the defect concerns the whole tree.
   */
  public int position() {
    return position;
  }
}
