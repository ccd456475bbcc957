package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;
import org.testcontainers.DockerClientFactory;

class DockerBrokerIT {
  @Test
  void answersAQueryOnTheOfficialImage() throws Exception {
    assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "needs Docker");
    try (var container =
        Brokers.container(System.getProperty("kafka.image", "apache/kafka:4.1.0"))) {
      container.start();
      try (Pipeline pipeline = new Pipeline(container.getBootstrapServers())) {
        pipeline.create(1).send("key", Pipeline.GOOD);
        pipeline.start("--until-end").assertExit(0);
        assertThat(pipeline.read(pipeline.output))
            .singleElement()
            .satisfies(result -> assertThat(result.value()).endsWith(Pipeline.ANSWER));
      }
    }
  }
}
