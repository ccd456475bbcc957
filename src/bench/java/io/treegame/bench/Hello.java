package io.treegame.bench;

/** A minimal program, which gives the baseline for JVM start-up time. */
public final class Hello {
  private Hello() {}

  public static void main(String[] args) {
    System.out.println("hello");
  }
}
