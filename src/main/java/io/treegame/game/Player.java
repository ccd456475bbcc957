package io.treegame.game;

/** One of the two players. Red moves first. */
public enum Player {
  RED,
  BLUE;

  Player opponent() {
    return this == RED ? BLUE : RED;
  }
}
