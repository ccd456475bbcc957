package io.treegame;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A tree as a plain graph, and the game worked out from distances: the tests' own opinion. */
public final class Board {
  public final Integer[] levelOrder;
  public final int n;
  private final int[][] children;
  private final int[] parents;
  private final int[][] neighbours;

  public Board(Integer... levelOrder) {
    this.levelOrder = levelOrder;
    n = (int) Arrays.stream(levelOrder).filter(entry -> entry != null).count();
    children = new int[n + 1][2];
    parents = new int[n + 1];
    Deque<Integer> waiting = new ArrayDeque<>(List.of(levelOrder[0]));
    for (int i = 1; i < levelOrder.length && !waiting.isEmpty(); i++) {
      int parent = i % 2 == 1 ? waiting.element() : waiting.remove();
      if (levelOrder[i] != null) {
        children[parent][1 - i % 2] = levelOrder[i];
        parents[levelOrder[i]] = parent;
        waiting.add(levelOrder[i]);
      }
    }
    neighbours = new int[n + 1][];
    Arrays.setAll(
        neighbours,
        node ->
            IntStream.of(parents[node], child(node, 0), child(node, 1))
                .filter(v -> v != 0)
                .toArray());
  }

  /** Returns a tree of any build, from bushy to a path. */
  public static Board random(int n, Random random) {
    List<Integer> values = new ArrayList<>(IntStream.rangeClosed(1, n).boxed().toList());
    Collections.shuffle(values, random);
    double density = 0.3 + 0.7 * random.nextDouble();
    List<Integer> entries = new ArrayList<>(List.of(values.get(0)));
    for (int placed = 1; placed < n; ) {
      boolean lastFreePlace = entries.size() == 2 * placed;
      entries.add(lastFreePlace || random.nextDouble() < density ? values.get(placed++) : null);
    }
    return new Board(entries.toArray(Integer[]::new));
  }

  /** Each shape is one choice of the n - 1 entries, out of 2n, that are not null. */
  public static List<Board> everyShape(int n) {
    List<Board> boards = new ArrayList<>();
    List<Integer> values = new ArrayList<>(IntStream.rangeClosed(1, n).boxed().toList());
    for (int present = 0; present < 1 << (2 * n); present++) {
      if (Integer.bitCount(present) == n - 1) {
        Collections.shuffle(values, new Random(present));
        List<Integer> entries = new ArrayList<>(List.of(values.get(0)));
        int placed = 1;
        for (int place = 0; place < 2 * placed; place++) {
          entries.add((present >> place & 1) == 1 ? values.get(placed++) : null);
        }
        if (placed == n) {
          boards.add(new Board(entries.toArray(Integer[]::new)));
        }
      }
    }
    return boards;
  }

  /** Returns 0 for a missing child. Side 0 is the left. */
  public int child(int node, int side) {
    return children[node][side];
  }

  public int[] neighbours(int node) {
    return neighbours[node];
  }

  public int blueScore(int x, int y) {
    int[] fromRed = distances(x);
    int[] fromBlue = distances(y);
    return (int) IntStream.rangeClosed(1, n).filter(v -> fromBlue[v] < fromRed[v]).count();
  }

  public int bestReply(int x) {
    int best = 0;
    int bestScore = 0;
    for (int y = 1; y <= n; y++) {
      int score = blueScore(x, y);
      if (score > bestScore) {
        best = y;
        bestScore = score;
      }
    }
    return best;
  }

  public String root() {
    return Arrays.toString(levelOrder).replace(" ", "");
  }

  /** Returns the fields of the answer that follow the id, with the closing brace. */
  public String answer(int x) {
    int y = bestReply(x);
    int blue = y == 0 ? 0 : blueScore(x, y);
    return "\"n\":%d,\"x\":%d,\"y\":%s,\"red\":%d,\"blue\":%d,\"blueWins\":%b}"
        .formatted(n, x, y == 0 ? null : y, n - blue, blue, 2 * blue > n);
  }

  private int[] distances(int start) {
    int[] distances = new int[n + 1];
    distances[start] = 1;
    for (Deque<Integer> waiting = new ArrayDeque<>(List.of(start)); !waiting.isEmpty(); ) {
      int node = waiting.remove();
      for (int next : neighbours(node)) {
        if (distances[next] == 0) {
          distances[next] = distances[node] + 1;
          waiting.add(next);
        }
      }
    }
    return distances;
  }
}
