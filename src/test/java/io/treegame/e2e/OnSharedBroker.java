package io.treegame.e2e;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a pipeline of its own on the shared broker. */
public abstract class OnSharedBroker {
  protected Pipeline pipeline;

  @BeforeEach
  final void openPipeline() throws Exception {
    pipeline = new Pipeline(Brokers.shared());
  }

  @AfterEach
  final void closePipeline() {
    pipeline.close();
  }
}
