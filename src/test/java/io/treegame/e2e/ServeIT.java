package io.treegame.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServeIT {
  @Test
  void finishesARequestThatIsUnderWayAtSigterm() throws Exception {
    List<String> command = List.of(Program.LAUNCHER, "serve", "--http-port=0", "--rules=open");
    try (Job server = new Job(Map.of(), command).awaitReady();
        Socket client =
            new Socket(InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort())) {
      String head =
          "POST /v1/solve HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n";
      client.getOutputStream().write(head.getBytes(UTF_8));
      assertThat(client.getInputStream().readNBytes(12)).asString(UTF_8).endsWith(" 100");
      server.signal("TERM");
      Program.await().until(() -> isStopping(server));
      client.getOutputStream().write("[5,6] 2 5".getBytes(UTF_8));

      assertThat(client.getInputStream().readAllBytes())
          .asString(UTF_8)
          .contains("200 OK", "\"winner\":\"draw\"");
      assertThat(server.assertExit(0).err()).contains("stopped").doesNotContain("WARN");
    }
  }

  private static boolean isStopping(Job server) throws Exception {
    try {
      return server.get("/readyz").statusCode() != 200;
    } catch (IOException refused) {
      return true;
    }
  }
}
