package io.treegame.stream.commit;

/** Is told how each transaction ends. Every worker's thread calls it. */
public interface CommitListener {
  void onCommitted(TransactionCounts counts);

  void onAborted();
}
