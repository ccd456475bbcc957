package io.treegame.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.e2e.Job;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MonitorTest {
  @Test
  void stuckClientsDoNotBlockTheProbes() throws Exception {
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    List<Socket> stuck = new ArrayList<>();
    try (Monitor monitor =
        new Monitor("127.0.0.1", 0, registry, () -> Optional.of("why"), Optional::empty)) {
      for (int i = 0; i < 40; i++) {
        Socket client =
            new Socket(InetAddress.getLoopbackAddress(), URI.create(monitor.url()).getPort());
        stuck.add(client);
        client.getOutputStream().write("GET /livez HTTP/1.0\r\nHost".getBytes(UTF_8));
      }

      assertThat(Job.fetch(monitor.url() + "/livez").statusCode()).isEqualTo(200);
      assertThat(Job.fetch(monitor.url() + "/readyz").body()).isEqualTo("why\n");

      // Still connected, so the probes did not merely wait for these to time out.
      stuck.get(0).getOutputStream().write(": a\r\n\r\n".getBytes(UTF_8));
      assertThat(stuck.get(0).getInputStream().readNBytes(12)).asString(UTF_8).endsWith(" 200");
    } finally {
      for (Socket client : stuck) {
        client.close();
      }
    }
  }
}
